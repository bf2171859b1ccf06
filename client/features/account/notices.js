// A bar under the header that tells the player what a moderator has done to them, and why. It shows one act at a time.

/** @import { Notice } from "../../net/messages.js" */
/** @import { Child } from "../../ui/dom.js" */
import { replayPath, tournamentPath } from "../../browser/links.js";
import { connection } from "../../browser/server.js";
import { rich, t } from "../../locales/text.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { reasonText } from "./reasons.js";

stylesheet("/features/account/notices.css");

const text = h("p", { role: "status" });
const bar = h(
  "aside",
  { class: "from-moderator", "aria-label": t("From a moderator") },
  text,
  button(t("OK"), dismiss),
);

/** @type {Notice[]} Oldest first. */
let unseen = [];
/** The number of the last one dismissed, of which the server may not have heard yet. */
let seen = 0;

connection.on("switch", () => {
  seen = 0;
  showNotices([]);
});

/** @param {Notice[]} notices */
export function showNotices(notices) {
  unseen = notices.filter(({ number }) => number > seen);
  const [first] = unseen;
  if (!first) return bar.remove();
  if (!bar.isConnected) document.querySelector("main")?.before(bar);
  text.replaceChildren(h("span", {}, deed(first)), first.reason && h("small", {}, reasonText(first.reason)));
}

function dismiss() {
  seen = unseen[0].number;
  connection.tell("notices_seen", { number: seen });
  showNotices(unseen);
  if (!bar.isConnected) document.querySelector("main")?.focus();
}

/** @param {Notice} notice @returns {Child | Child[]} */
function deed({ act, target, detail, weekly }) {
  const name = h("bdi", {}, weekly ? t("Weekly tournament") : detail);
  const tournament = h("a", { href: tournamentPath(String(target)) }, name);
  switch (act) {
    case "rename":
      return rich("A moderator has changed your name from {before}.", { before: name });
    case "bar":
      return t("A moderator has barred you from competing.");
    case "unbar":
      return t("A moderator has lifted your bar.");
    case "reset_password":
      return t("A moderator has reset your password.");
    case "strike":
      return rich("A moderator has struck {one_of_your_results} from the leaderboards.", {
        one_of_your_results: h(
          "a",
          { href: replayPath(String(target), Number(detail) || 1) },
          t("one of your results"),
        ),
      });
    case "remove_entrant":
      return rich("A moderator has removed you from the tournament {tournament}.", { tournament });
    case "reinstate_entrant":
      return rich("A moderator has put you back in the tournament {tournament}.", { tournament });
    default:
      return null; // The server tells a player of no other act.
  }
}
