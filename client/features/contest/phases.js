/** @import { Screen } from "../../ui/page.js" */
import { t } from "../../locales/text.js";
import { emptyState, page } from "../../ui/page.js";
import { clearToast } from "../../ui/toast.js";

/**
 * Lets one address show several screens in turn. The function that it returns ends the current phase, by aborting its
 * signal, and shows the next.
 * @param {Screen} screen @returns {(show: (phase: Screen) => void | Promise<void>) => Promise<void>}
 */
function inPhases(screen) {
  const { main, tools, signal } = screen;
  const links = [...tools.children];
  /** @type {AbortController | undefined} */
  let stay;
  signal.addEventListener("abort", () => stay?.abort());
  return async (show) => {
    if (signal.aborted) return;
    if (stay) clearToast();
    stay?.abort();
    stay = new AbortController();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    tools.replaceChildren(...links);
    main.scrollTop = 0;
    await show({ ...screen, signal: stay.signal });
    if (!signal.aborted && !main.contains(document.activeElement)) main.focus();
  };
}

/** @template Feed @typedef {(feed: Feed, screen: Screen, done: () => void) => void | Promise<void>} Phase */

/**
 * Shows whichever phase a contest is in.
 * @template {{follow: (listener: () => void, signal: AbortSignal) => void}} Feed
 * @param {Feed} feed @param {Screen} screen
 * @param {object} contest
 * @param {(feed: Feed, played: boolean) => Phase<Feed>} contest.phaseOf
 * @param {Phase<Feed>} contest.table This phase lasts until it calls `done`, so that an ending can be seen.
 * @param {HTMLElement} contest.way What is offered if a phase fails.
 */
export function followPhases(feed, screen, { phaseOf, table, way }) {
  const enter = inPhases(screen);
  /** @type {Phase<Feed> | undefined} */
  let phase;
  let played = false;
  const done = () => {
    played = true;
    advance();
  };
  const advance = async () => {
    const next = phase === table && !played ? table : phaseOf(feed, played);
    if (next === phase) return;
    phase = next;
    try {
      await enter((each) => next(feed, each, done));
    } catch (error) {
      screen.main.replaceChildren(page(t("That did not open"), emptyState(/** @type {Error} */ (error).message, way)));
    }
  };
  feed.follow(advance, screen.signal);
}
