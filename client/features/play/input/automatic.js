// What the page does for the player: safe cards and the finish.

/** @import { Session } from "../../../game/session.js" */
/** @import { Pointer } from "./pointer.js" */
import { onSettings, settings } from "../../../browser/settings.js";
import { FOUNDATIONS } from "../../../game/piles.js";

const BEAT_MS = 160;

/**
 * It plays only after this page's own actions, or while this tab has the focus, so that two tabs do not both play.
 * @param {Session} session @param {Pointer} pointer
 */
export function playAutomatically(session, pointer) {
  let timer = 0;
  const schedule = (delay = 0) => {
    clearTimeout(timer);
    timer = setTimeout(step, delay + BEAT_MS);
  };
  const step = () => {
    if (session.signal.aborted || !session.settled) return;
    const [card] = session.view.safe;
    if (pointer.pressed || pointer.hand.held) schedule();
    else if (settings.autoFinish && session.allows("finish")) session.play({ do: "finish" });
    else if (settings.autoPlay && card) session.play({ do: "move", card, to: "f", choices: FOUNDATIONS, quiet: true });
  };
  /** Plays the safe cards of a new deal once the dealing has been shown. */
  const open = () => {
    if (!session.view.moves && settings.autoPlay && document.hasFocus())
      schedule(Math.max(0, pointer.table.landsAt - performance.now()));
  };
  session.on("played", ({ action }) => {
    clearTimeout(timer);
    if (["move", "draw", "auto_move"].includes(action.do) && (settings.autoPlay || settings.autoFinish)) schedule();
    else open();
  });
  session.on("overtaken", () => clearTimeout(timer));
  onSettings(() => document.hasFocus() && schedule(), session.signal);
  addEventListener("focus", open, { signal: session.signal });
  open();
}
