/** @import { Item } from "./items.js" */
import { t } from "../../locales/text.js";
import { dotted } from "../../ui/controls.js";
import { h, redraw } from "../../ui/dom.js";
import { section } from "../../ui/entries.js";
import { icon } from "../../ui/icons.js";
import { emptyState } from "../../ui/page.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { ago } from "../../ui/summaries.js";
import { followInbox, isLoaded, items, markRead, unread } from "./inbox.js";
import { detailsOf, headlineOf, ICONS, keyOf, pathOf } from "./items.js";

stylesheet("/features/inbox/inbox.css");

/** How many items Me shows. */
const FEW = 4;

/** All of the inbox. @param {AbortSignal} signal */
export const wholeInbox = (signal) => list((all) => all, emptyState(t("Nothing yet.")), signal);

/** For Me: what is new, and the challenges that are open. @param {AbortSignal} signal */
export function inboxSection(signal) {
  /** @type {Parameters<typeof list>[0]} */
  const choose = (all, isNew) => all.filter((item) => isNew(item) || "challenge" in item).slice(0, FEW);
  return section(t("Inbox"), "/inbox", list(choose, null, signal));
}

/**
 * Whatever it shows has been read, but stays marked as new until the player leaves.
 * @param {(all: Item[], isNew: (item: Item) => boolean) => Item[]} choose @param {HTMLElement | null} empty
 * @param {AbortSignal} signal
 */
function list(choose, empty, signal) {
  const element = h("div", { class: "inbox" });
  const fresh = new Set();
  const isNew = (/** @type {Item} */ item) => fresh.has(keyOf(item));
  const draw = () => {
    for (const item of unread()) fresh.add(keyOf(item));
    const shown = choose(items(), isNew);
    const rows = shown.map((item) => row(item, isNew(item)));
    redraw(element, rows.length ? h("ul", {}, rows) : isLoaded() && empty?.cloneNode(true));
    markRead(shown);
  };
  followInbox(draw, signal);
  document.addEventListener("visibilitychange", draw, { signal });
  return element;
}

/** @param {Item} item @param {boolean} isNew */
function row(item, isNew) {
  const href = pathOf(item);
  const words = h("span", {}, headlineOf(item), h("small", {}, dotted(...detailsOf(item), ago(item.at))));
  const mark = isNew && h("span", { class: "dot", role: "img", "aria-label": t("Unread") });
  return h("li", { "data-new": isNew }, h(href ? "a" : "div", { href }, icon(ICONS[item.kind]), words, mark));
}
