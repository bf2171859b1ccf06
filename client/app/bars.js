// The bars under the header are loaded only for a player who needs them. One leads back to a race, a duel or a round,
// which another tab may have begun. The other tells of a moderator's acts.

import { connection } from "../browser/server.js";
import { recall } from "../browser/storage.js";
import { styled } from "../ui/stylesheet.js";

/** Each bar is shown when the browser has stored something under its key. */
const BARS = {
  seats: async () => (await styled(import("../features/races/seats.js"))).showSeats(),
  running: async () => (await styled(import("../features/contest/running.js"))).showRunning(),
};

export function showBars() {
  for (const [name, show] of Object.entries(BARS)) {
    const tryToShow = () => show().catch(() => {});
    addEventListener("storage", ({ key }) => key?.endsWith(`.${name}`) && tryToShow());
    if (recall(name)) tryToShow();
  }
  connection.on("notices", ({ notices }) => {
    const { player } = connection;
    if (!notices.length) return;
    styled(import("../features/account/notices.js")).then(
      ({ showNotices }) => player?.id === connection.player?.id && showNotices(notices),
      () => {}, // They stay unseen, and come with the next welcome.
    );
  });
}
