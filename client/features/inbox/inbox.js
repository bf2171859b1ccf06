// The player's inbox as the server last pushed it, and what of it they have read.

/** @import { Item } from "./items.js" */
import { currentPath } from "../../browser/address.js";
import { connection } from "../../browser/server.js";
import { Subscription } from "../../browser/subscription.js";
import { Emitter } from "../../net/emitter.js";
import { keyOf, pathOf } from "./items.js";

const inbox = new Subscription("inbox");
const events = /** @type {Emitter<{change: void}>} */ (new Emitter());
/** @type {Set<string>} The items that have been read in this tab. The server keeps only the moment up to which all are. */
const read = new Set();

inbox.follow(() => events.emit("change"));
connection.on("notices", () => events.emit("change"));
connection.on("switch", () => read.clear());

export const isLoaded = () => inbox.view !== null;

/** Calls the listener now, and after each change. @param {() => void} listener @param {AbortSignal} [signal] */
export function followInbox(listener, signal) {
  events.on("change", listener, signal);
  listener();
}

/** The latest first. A moderator's notice stays until it has been seen, however old or full the inbox is. @returns {Item[]} */
export function items() {
  if (!inbox.view) return [];
  /** @type {Item[]} */
  const notices = connection.notices.map((notice) => ({ kind: "notice", at: notice.at, player: null, notice }));
  const all = new Map([...notices, ...inbox.view.items].map((item) => [keyOf(item), item]));
  return [...all.values()].sort((a, b) => b.at - a.at);
}

/** @param {Item} item */
const isNews = (item) => item.kind !== "sent_challenge" && item.at > Number(inbox.view?.read_until);

export const unread = () => items().filter((item) => isNews(item) && !read.has(keyOf(item)));

/** @param {Item[]} some */
export function markRead(some) {
  const fresh = some.filter((item) => isNews(item) && !read.has(keyOf(item)));
  if (!fresh.length || document.hidden) return;
  for (const item of fresh) read.add(keyOf(item));
  const oldestUnread = unread().at(-1)?.at ?? Infinity;
  const done = items().filter((item) => isNews(item) && item.at < oldestUnread);
  const notice = done.find((item) => item.kind === "notice")?.notice;
  if (done.length) connection.tell("inbox_read", { until: done[0].at });
  if (notice) connection.tell("notices_seen", { number: notice.number });
  events.emit("change");
}

/** Whether the player is on the page that an item leads to. A notice says more than its page does. @param {Item} item */
export const isInSight = (item) => item.kind !== "notice" && `${currentPath()}/`.startsWith(`${pathOf(item)}/`);
