// Only a player with a race, a duel or a round under way loads its bar. It may have been begun in another tab.
// Likewise, only one whom a moderator has dealt with loads the bar that says so.

import { connection } from "../browser/server.js";
import { recall } from "../browser/storage.js";
import { styled } from "../ui/stylesheet.js";

/** By the key under which the browser stores what they lead back to. */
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
