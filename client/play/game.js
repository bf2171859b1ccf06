/** @import { View } from "../protocol.js" */
/** @import { Screen } from "../router.js" */
import { navigate } from "../router.js";
import { FOUNDATIONS } from "../table/piles.js";
import { Table } from "../table/table.js";
import { iconButton } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { addToMenu } from "../ui/menu.js";
import { setTitle } from "../ui/page.js";
import { announce, clearToast, toast } from "../ui/toast.js";
import { dealName, rulesName } from "../words.js";
import { pauseWhenHidden, playAutomatically } from "./automatic.js";
import { commandsFor } from "./commands.js";
import { Cursor } from "./cursor.js";
import { Hand } from "./hand.js";
import { markHint, tellHint } from "./hints.js";
import { narrate } from "./narration.js";
import { notices } from "./notices.js";
import { Pointer } from "./pointer.js";
import { Session } from "./session.js";
import { listenForShortcuts } from "./shortcuts.js";
import { sound } from "./sounds.js";
import { toolbar } from "./toolbar.js";

/**
 * Fills a screen with a game that the player has opened, and wires every means of playing it.
 * @param {View} view @param {Pick<Screen, "main" | "tools" | "signal">} screen
 */
export function playGame(view, { main, tools, signal }) {
  const session = new Session(view, signal);
  const commands = commandsFor(session);
  const felt = h("div", { class: "felt" });
  const terms = h("span");
  const caption = h(
    "div",
    { class: "caption" },
    h("h1", {}, dealName(view.deal)),
    terms,
    iconButton(commands.share.label, "link", commands.share.run),
  );
  setTitle(dealName(view.deal));
  tools.replaceChildren(toolbar(session, commands));
  main.replaceChildren(h("div", { class: "stage" }, felt, caption));

  const table = new Table(felt, signal, { playable: true });
  const hand = new Hand(table, session);
  const pointer = new Pointer(hand, signal);
  const cursor = new Cursor(hand, signal);
  const notice = notices(session, table, commands);
  felt.append(notice.element);

  const render = () => {
    cursor.noteFocus();
    table.show(session.view, session.piles);
    hand.refresh();
    cursor.refresh();
    markHint(table, (session.settled && session.view.hint?.action) || null);
    notice.update();
    setText(terms, termsOf(session.view));
  };
  render();
  session.on("change", render);
  session.on("lost", () => navigate("/", { replace: true }));
  session.on("overtaken", () => hand.letGo());
  giveFeedback(session);
  listenForShortcuts(session, commands);
  playAutomatically(session, pointer);
  pauseWhenHidden(session);
  addToMenu(commands.share, signal);
  addToMenu(commands.keys, signal);
  return { session, table, felt };
}

/** @param {View} view */
function termsOf({ rules, pass, practice }) {
  const limit = rules.passes && `Pass ${pass} of ${rules.passes}`;
  return [rulesName({ ...rules, passes: null }), limit, practice && "Practice"].filter(Boolean).join(" · ");
}

/** Words and sounds for what the server answers. @param {Session} session */
function giveFeedback(session) {
  session.on("played", ({ action, before, view }) => {
    if (view.hint) return tellHint(session, view.hint);
    clearToast();
    if (view.version > before.version) announce(narrate(action, before, view));
    if (view.status === "won") sound("win");
    else if (action.do === "auto_move" || FOUNDATIONS.includes(action.to ?? "")) sound("foundation");
    else if (view.status === "playing" && before.status === "playing") sound(action.do === "draw" ? "draw" : "card");
  });
  session.on("refused", (reason) => {
    toast(reason);
    sound("refusal");
  });
}
