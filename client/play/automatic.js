// What the page does for the player: safe cards, the finish, and pausing a game that nobody is looking at.

/** @import { Pointer } from "./pointer.js" */
/** @import { Session } from "./session.js" */
import { onSettings, settings } from "../settings.js";
import { FOUNDATIONS } from "../table/piles.js";

const BEAT_MS = 160;

/** Only after this page's own actions, so that two tabs do not both play. @param {Session} session @param {Pointer} pointer */
export function playAutomatically(session, pointer) {
  let timer = 0;
  const schedule = () => {
    clearTimeout(timer);
    timer = setTimeout(step, BEAT_MS);
  };
  const step = () => {
    if (session.signal.aborted || !session.settled) return;
    const [card] = session.view.safe;
    if (pointer.pressed || pointer.hand.held) schedule();
    else if (settings.autoFinish && session.allows("finish")) session.play({ do: "finish" });
    else if (settings.autoPlay && card) session.play({ do: "move", card, to: "f", choices: FOUNDATIONS, quiet: true });
  };
  session.on("played", ({ action }) => {
    clearTimeout(timer);
    if (["move", "draw", "auto_move"].includes(action.do) && (settings.autoPlay || settings.autoFinish)) schedule();
  });
  session.on("overtaken", () => clearTimeout(timer));
  onSettings(() => document.hasFocus() && schedule(), session.signal);
}

/** The tab that made the last move pauses the game while it is hidden. @param {Session} session */
export function pauseWhenHidden(session) {
  let movedLast = false;
  let pausedHere = false;
  session.on("played", () => {
    movedLast = true;
  });
  session.on("overtaken", () => {
    movedLast = pausedHere = false;
  });
  const follow = () => {
    const running = session.view.clock_running && session.allows("pause");
    if (document.hidden ? pausedHere || !movedLast || !running : !pausedHere) return;
    pausedHere = document.hidden;
    session.play({ do: pausedHere ? "pause" : "resume", quiet: true });
  };
  // A page that is being reloaded is hidden too, but does not live to run a timer.
  document.addEventListener("visibilitychange", () => setTimeout(follow, 50), { signal: session.signal });
}
