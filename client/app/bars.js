// What every screen has, but only some players need at once: the bars that lead back to a race, a duel or a round, which
// another tab may have begun, and the mark of an unread inbox.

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
}

/** The inbox is fetched only once a screen has been drawn, so that it does not delay the first card. */
export function showNews() {
  styled(import("../features/inbox/news.js")).then(
    (news) => news.showNews(),
    () => {}, // It is all kept on the server.
  );
}
