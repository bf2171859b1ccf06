// Telling the server whether the player is at the table. It pauses a solo game that no page is showing.

/** @import { Session } from "../../game/session.js" */
/** @import { View } from "../../net/messages.js" */
import { currentPath } from "../../browser/address.js";
import { connection } from "../../browser/server.js";

/** @type {WeakSet<View>} The views that came of attending, which need not be asked for again. */
const attended = new WeakSet();
let leaving = { game: "", requests: new AbortController() };

/** Opens one of the player's games. One that paused itself goes on. @param {string} game */
export async function attend(game, signal = connection.screen) {
  const view = await connection.request("attend", { game, player: document.hidden ? "away" : "present" }, { signal });
  attended.add(view);
  return view;
}

/** Says that the caller will attend this view's game, so that its table does not. @param {View} view */
export const attendLater = (view) => attended.add(view);

/** Until the session's screen goes. @param {Session} session */
export function keepAttending(session) {
  const { signal, view } = session;
  const { game } = view;
  const path = currentPath();
  let timer = 0;
  const renew = () =>
    attend(game, signal).then(
      (current) => session.take(current),
      () => session.emit("lost"),
    );
  if (leaving.game === game) leaving.requests.abort();
  if (!attended.delete(view)) renew();
  connection.on("reconnect", renew, signal);
  // Another node may have paused it without knowing of this page yet.
  connection.on("game", (pushed) => pushed.game === game && pushed.away && !document.hidden && renew(), signal);
  // A page that is being reloaded is hidden too, but does not live to run a timer.
  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(renew, 50);
  };
  document.addEventListener("visibilitychange", soon, { signal });
  addEventListener("pagehide", () => connection.tell("attend", { game, player: "closing" }), { signal });
  signal.addEventListener("abort", () => {
    leaving = { game, requests: new AbortController() };
    // A screen that is shown afresh, as after signing in, is like a reload: the same game may be right back.
    const player = currentPath() === path ? "closing" : "away";
    connection.tell("attend", { game, player }, leaving.requests.signal);
    connection.tell("close_game", { game }, leaving.requests.signal);
  });
}
