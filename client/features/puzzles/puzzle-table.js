// A puzzle's game on the table. Nothing plays by itself here, and there is no undo, which would fail the puzzle.

/** @import { Piles, Spot } from "../../game/piles.js" */
/** @import { Session } from "../../game/session.js" */
/** @import { Action, PuzzleView } from "../../net/messages.js" */
/** @import { Prompt } from "./prompts.js" */
import { COLUMNS, FOUNDATIONS } from "../../game/piles.js";
import { hasEnded } from "../../game/views.js";
import { markHint } from "../../table/hint-marks.js";
import { Table } from "../../table/table.js";
import { h, onKey, setText } from "../../ui/dom.js";
import { keyName } from "../../ui/keys.js";
import { announce, clearToast, toast } from "../../ui/toast.js";
import { Cursor } from "../play/input/cursor.js";
import { Hand } from "../play/input/hand.js";
import { Pointer } from "../play/input/pointer.js";
import { narrate } from "../play/narration.js";
import { dock } from "../play/notices/dock.js";
import { sound } from "../play/sounds.js";
import { strip } from "./strip.js";

/** Whether a card goes home or to a column may be the whole puzzle, so a tap leaves that choice to the player. */
class CarefulHand extends Hand {
  /** @override @param {Spot} spot */
  playBest(spot) {
    const targets = spot.card ? this.session.targets(spot.card) : [];
    const hasChoice = [FOUNDATIONS, COLUMNS].every((piles) => piles.some((pile) => targets.includes(pile)));
    if (hasChoice) this.pickUp(spot);
    else super.playBest(spot);
  }
}

/** Fills the screen with the table, the stock's order and a line of words. @param {HTMLElement} main @param {PuzzleView} puzzle @param {Session} session */
export function puzzleTable(main, puzzle, session) {
  const { signal } = session;
  /** @param {number} times */
  const draw = (times) => {
    for (let count = 0; count < times && !hasEnded(session.view); count++) session.play({ do: "draw" });
  };
  const [felt, stock] = [h("div", { class: "felt" }), strip(puzzle, draw)];
  const [headline, detail] = [h("strong"), h("span")];
  const words = h("p", { class: "prompt", role: "status" }, headline, " ", detail);
  main.replaceChildren(h("div", { class: "stage puzzle" }, stock.element, felt, words));
  const table = new Table(felt, signal, { playable: true, dealt: true });
  felt.append(h("div", { class: "notices" }, dock(table, signal)));
  const hand = new CarefulHand(table, session);
  const cursor = new Cursor(hand, signal);
  new Pointer(hand, signal);
  onKey((event) => keyName(event, ["D"]) === "D" && draw(1), signal);
  session.on("overtaken", () => hand.letGo());
  giveFeedback(session);

  /** @param {Piles} piles @param {Prompt} prompt @param {Action | null} marked */
  return (piles, prompt, marked) => {
    const focused = felt.contains(document.activeElement);
    table.show(session.view, piles);
    stock.show(piles);
    hand.refresh();
    markHint(table, marked);
    cursor.refresh(focused);
    setText(headline, prompt.headline);
    setText(detail, prompt.detail);
    words.dataset.tone = prompt.tone ?? "";
  };
}

/** @param {Session} session */
function giveFeedback(session) {
  session.on("sent", ({ card }) => card && sound("card"));
  session.on("played", ({ action, before, view }) => {
    clearToast();
    if (view.status === "solved") sound("win");
    else if (view.status === "failed") sound("refusal");
    else if (!hasEnded(view)) announce(narrate(action, before, view));
  });
  session.on("refused", (reason) => hasEnded(session.view) || toast(reason));
}
