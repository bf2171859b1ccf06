// The solo table's one line about other people. It stands in the caption, so it covers no card and moves none.

import { connection } from "../../browser/server.js";
import { t } from "../../locales/text.js";
import { h, redraw } from "../../ui/dom.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { followInbox, unread } from "../inbox/inbox.js";
import { headlineOf, isCall, pathOf } from "../inbox/items.js";
import { onlineText, presence } from "./presence.js";

stylesheet("/features/people/people.css");

/** @param {AbortSignal} signal */
export function tableLine(signal) {
  const line = h("div", { class: "presence" });
  const draw = () => redraw(line, connection.online && (waiting() || company()));
  presence.follow(draw, signal);
  followInbox(draw, signal);
  connection.on("offline", draw, signal);
  return line;
}

/** The most pressing thing that waits for this player. */
function waiting() {
  const link = (/** @type {string | null} */ href, /** @type {string} */ text) =>
    h("a", { href, "data-waiting": true }, text);
  const call = !connection.barred && unread().find(isCall);
  if (call) return link(pathOf(call), headlineOf(call));
  if (unread().some(({ kind }) => kind === "notice")) return link("/inbox", t("From a moderator"));
  if (!presence.view || connection.barred) return null;
  const [draw] = presence.view.duels;
  if (draw) return link(`/duel?draw=${draw}`, t("Someone wants a duel"));
  return presence.view.races > 0 && link("/races", t("A race is waiting"));
}

/** A player who is alone is not told so. */
function company() {
  const online = presence.view?.online ?? 0;
  return online > 1 && h("a", { href: "/club" }, onlineText(online));
}
