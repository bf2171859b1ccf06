// The table of a race, a duel or a tournament's round: it counts the time down, and its ending leads on to the results.

import { settings } from "../../browser/settings.js";
import { hasEnded } from "../../game/views.js";
import { duration } from "../../game/words.js";
/** @import { DuelView, RaceView, View } from "../../net/messages.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Screen } from "../../ui/page.js" */
/** @import { Feed } from "./feed.js" */
/** @import { Runner } from "./rivals/progress.js" */
/** @import { Billing } from "../play/commands.js" */
import { t, tc } from "../../locales/text.js";
import { actions, button, figures } from "../../ui/controls.js";
import { h, setText } from "../../ui/dom.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { openGame } from "../play/dealing.js";
import { playGame } from "../play/game.js";
import { rivalsPanel } from "./rivals/rivals.js";
import { noteEnded, noteRunning } from "./running.js";
import { timeLeft } from "./timer.js";

stylesheet("/features/contest/contest.css");

/** How long an ending stays on the table before the results replace it. */
const LINGER_MS = 3500;
/** How far the page's estimate of the time limit may be wrong. */
const SLACK_MS = 5000;

/**
 * @param {View} view @param {Screen} screen
 * @param {object} contest
 * @param {Billing} contest.billing
 * @param {() => number} contest.endsAt On this device's clock.
 * @param {number} contest.limitMs
 * @param {Child} [contest.verdict] For the notice of the ending.
 * @param {string} contest.onwards The label of that notice's button.
 * @param {(view: View) => void} [contest.onEnded] Called as soon as the game has ended.
 * @param {() => void} contest.done Called once the player has seen their game end.
 */
export function playContest(view, screen, { billing, endsAt, limitMs, verdict, onwards, onEnded, done }) {
  const { tools, signal } = screen;
  const playing = new AbortController();
  signal.addEventListener("abort", () => playing.abort());
  const clock = timeLeft(endsAt, limitMs, playing.signal);
  /** @param {HTMLElement} notice @param {View} last */
  const ended = (notice, last) => {
    playing.abort();
    noteEnded(last.game);
    onEnded?.(last);
    const [emblem, title] = notice.children;
    if (last.status === "won") setText(title, t("Finished!"));
    if (last.status === "resigned") setText(title, t("You stopped here"));
    // An organiser or a moderator can end a game that still has time left.
    if (last.status === "timed_out" && endsAt() - Date.now() > SLACK_MS) setText(title, t("Game over"));
    notice.ariaLabel = title.textContent;
    const way = actions(button(onwards, done, { kind: "primary" }));
    notice.replaceChildren(emblem, title, h("p", {}, verdict), resultOf(last), way);
    const timer = setTimeout(done, LINGER_MS + Math.max(0, played.table.landsAt - performance.now()));
    signal.addEventListener("abort", () => clearTimeout(timer));
  };
  if (view.contest) noteRunning({ ...view.contest, game: view.game });
  const played = playGame(view, screen, { contest: billing, ended });
  tools.classList.add("racing");
  tools.querySelector(".scoreboard")?.append(h("div", {}, h("dt", {}, tc("time", "Left")), h("dd", {}, clock)));
  return played;
}

/**
 * That table for a race or a duel, with everyone's progress beside it. If the game has ended, it only calls `done`.
 * @param {Feed<RaceView> | Feed<DuelView>} feed @param {Screen} screen @param {() => void} done
 * @param {object} contest
 * @param {string} contest.title
 * @param {string} [contest.heading] Above the players' progress.
 * @param {(own: View) => Runner[]} contest.runners
 * @param {(own: View) => string} contest.givingUp What giving up would cost.
 * @param {() => string} contest.verdict
 * @param {string} contest.onwards
 */
export async function playAgainstRivals(feed, screen, done, { title, heading, runners, givingUp, verdict, onwards }) {
  const { main, signal } = screen;
  const view = await openGame(String(feed.view.game), signal);
  if (hasEnded(view)) return done();
  const [rivals, words] = [rivalsPanel(main, runners(view).length, heading), h("strong")];
  const { session } = playContest(view, screen, {
    billing: { title, givingUp: () => givingUp(session.view) },
    endsAt: () => feed.endsAt,
    limitMs: feed.view.minutes * 60_000,
    verdict: words,
    onwards,
    done,
  });
  main.append(rivals.element);
  const render = () => {
    rivals.show(runners(session.view));
    setText(words, verdict());
  };
  feed.follow(render, signal);
  session.on("change", render);
  return { session, render, note: rivals.note };
}

/** The figures that decide the player's place. If they have hidden the time, a button shows it. @param {View} view */
function resultOf({ high }) {
  if (!high.foundation_cards) return h("p", {}, t("You sent no card home."));
  const time = h("span", {}, duration(high.elapsed_ms));
  /** @type {HTMLElement} */
  const reveal = button(t("Show"), () => reveal.replaceWith(time), { kind: "quiet" });
  reveal.ariaLabel = t("Show the time");
  return figures({ [t("Cards")]: high.foundation_cards, [t("Time")]: settings.showTime ? time : reveal });
}
