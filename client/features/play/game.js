/** @import { Session } from "../../game/session.js" */
/** @import { View } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */
/** @import { Billing, Commands } from "./commands.js" */

import { navigate } from "../../browser/address.js";
import { FOUNDATIONS } from "../../game/piles.js";
import { hasEnded } from "../../game/views.js";
import { dealName, rulesName } from "../../game/words.js";
import { t } from "../../locales/text.js";
import { markHint, previewHint } from "../../table/hint-marks.js";
import { Table } from "../../table/table.js";
import { h, setText } from "../../ui/dom.js";
import { setTitle } from "../../ui/page.js";
import { announce, clearToast, toast, withdrawOffer } from "../../ui/toast.js";
import { keepAttending } from "./attendance.js";
import { commandsFor } from "./commands.js";
import { sessionFor } from "./dealing.js";
import { tellHint, tellPeek } from "./hints.js";
import { playAutomatically } from "./input/automatic.js";
import { Cursor } from "./input/cursor.js";
import { Hand } from "./input/hand.js";
import { Pointer } from "./input/pointer.js";
import { isPictured, rememberTable } from "./last-table.js";
import { narrate } from "./narration.js";
import { offerReview } from "./notices/next-steps.js";
import { notices } from "./notices/notices.js";
import { listenForShortcuts, openKeys } from "./shortcuts.js";
import { sound } from "./sounds.js";
import { toolbar } from "./toolbar.js";
import { watcherCount } from "./watchers.js";

/**
 * Fills a screen with a game that the player has opened, and wires every means of playing it.
 * @param {View} view @param {Pick<Screen, "main" | "tools" | "signal">} screen
 * @param {object} options
 * @param {Billing} [options.contest] A contest's deal cannot be shared while it runs, nor left for a new game.
 * @param {(notice: HTMLElement, view: View) => void} [options.ended] Amends the notice of an ending.
 */
export function playGame(view, { main, tools, signal }, { contest, ended } = {}) {
  const session = sessionFor(view, signal);
  /** @type {Commands} */
  const commands = commandsFor(session, contest, () => openKeys(commands));
  const felt = h("div", { class: "felt", "data-offline": session.offline });
  const terms = h("span");
  const title = contest?.title ?? dealName(view.deal);
  const caption = h("div", { class: "caption" }, h("h1", {}, title), terms);
  setTitle(title);
  tools.replaceChildren(toolbar(session, commands));
  const dealt = isPictured(main, view);
  main.replaceChildren(h("div", { class: "stage" }, felt, caption));

  const table = new Table(felt, signal, { playable: true, dealt });
  const hand = new Hand(table, session);
  const pointer = new Pointer(hand, signal);
  const cursor = new Cursor(hand, signal);
  const notice = notices(session, table, commands, ended);
  felt.append(watcherCount(view.game, signal), notice.element);

  const render = () => {
    // What has the focus may be about to go, be it a card or a notice's button.
    const focused = felt.contains(document.activeElement);
    table.show(session.view, session.piles);
    hand.refresh();
    markHint(table, (session.settled && session.view.hint?.action) || null);
    notice.update();
    cursor.refresh(focused && !notice.element.contains(document.activeElement));
    setText(terms, termsOf(session));
  };
  render();
  session.on("change", render);
  session.on("lost", () => navigate("/", { replace: true }));
  session.on("overtaken", () => hand.letGo());
  session.on("played", ({ view }) => view.hint && session.settled && previewHint(table, view.hint.action));
  giveFeedback(session, commands);
  listenForShortcuts(session, commands);
  playAutomatically(session, pointer);
  if (!session.offline) {
    keepAttending(session);
    rememberTable(session);
  }
  return { session, table, felt, caption, foot: notice.foot };
}

/** @param {Session} session */
function termsOf({ view: { rules, pass, practice }, offline }) {
  const limit = rules.passes && t("Pass {pass} of {passes}", { pass, passes: rules.passes });
  return [rulesName({ ...rules, passes: null }), limit, practice && t("Practice"), offline && t("Offline")]
    .filter(Boolean)
    .join(" · ");
}

/** Sounds go with the cards, and words with the server's answer. @param {Session} session @param {Commands} commands */
function giveFeedback(session, commands) {
  session.on("played", ({ action, before, view }) => {
    if (view.hint && action.fair) return tellHint(view.hint, commands.new.run, commands.peek);
    if (view.hint) return tellPeek(session, view.hint, commands.new.run);
    clearToast();
    if (action.do === "restart") offerReview(before);
    // An ending is announced by its notice.
    if (view.version > before.version && !hasEnded(view)) announce(narrate(action, before, view));
    if (view.status === "won") sound("win");
  });
  session.on("overtaken", withdrawOffer);
  session.signal.addEventListener("abort", withdrawOffer);
  session.on("sent", ({ do: verb, to }) => {
    if (verb === "auto_move" || FOUNDATIONS.includes(to ?? "")) sound("foundation");
    else if (verb === "draw") sound("draw");
    else if (["move", "undo", "redo"].includes(verb)) sound("card");
  });
  session.on("refused", (reason) => {
    toast(reason);
    sound("refusal");
  });
}
