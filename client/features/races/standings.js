// A race that is over: places, a chart of everyone's progress, replays and the rematch.

import { dealPath, replayPath } from "../../browser/links.js";
import { settings } from "../../browser/settings.js";
import { duration } from "../../game/words.js";
/** @import { Racer } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */
/** @import { RaceFeed } from "./race-feed.js" */
/** @import { Point } from "../contest/rivals/progress.js" */
import { rich, sentences, t } from "../../locales/text.js";
import { refusedAs } from "../../net/refusal.js";
import { button, dotted, iconLink, linkButton, tag } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { howRankingWorks, tableFoot } from "../../ui/explainer.js";
import { dataTable, ifWide, rankCell, rankHeading } from "../../ui/lists/data-table.js";
import { plainName, playerLink, playerName } from "../../ui/players/names.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { programTag } from "../../ui/summaries.js";
import { announce } from "../../ui/toast.js";
import { outcomePage } from "../contest/outcome.js";
import { progressChart } from "../contest/progress-chart.js";
import { progressOf } from "../contest/rivals/progress.js";
import { isMe, outcomeOf } from "../contest/words.js";
import { rematch } from "./rematch.js";
import { raceTerms, verdictOn } from "./words.js";

stylesheet("/features/races/standings.css");

/** @typedef {Racer & {points: Point[]}} Finisher Without points if the game cannot be read. */

/** @param {RaceFeed} feed @param {Screen} screen */
export async function standings(feed, { main, signal }) {
  const race = feed.view;
  const finishers = await Promise.all(race.racers.toSorted((a, b) => Number(a.place) - Number(b.place)).map(finisher));
  if (signal.aborted) return;
  const title = verdictOn(race) || t("This race is over.");
  const [first] = finishers;
  const won = first.high.foundation_cards > 0 && !first.program;
  const winner = won && !isMe(first) && h("small", {}, rich("{name} won.", { name: playerName(first.player) }));
  const { offer, news, problem } = rematch(feed, signal);
  // If the player has hidden times, a button shows them.
  const places = table(finishers, settings.showTime);
  const course = chart(finishers);
  const showTimes = () => {
    places.replaceWith(table(finishers, true));
    reveal.replaceWith(course);
    main.focus();
  };
  const reveal = button(t("Show the times"), showTimes, { kind: "quiet" });
  const outcome = { title, won: won && (isMe(first) || !race.joined), details: [winner, news], step: offer };
  const foot = tableFoot(
    linkButton(t("Play this deal alone"), dealPath(String(race.deal), race.rules), { kind: "quiet", icon: "cards" }),
    howRankingWorks(
      raceTerms(race),
      t(
        "More cards home rank higher, then less time. A game counts at the moment when it first had its most cards home.",
      ),
    ),
  );
  const sheet = outcomePage(outcome, problem, places, foot, settings.showTime ? course : reveal);
  main.replaceChildren(sheet);
  announce(sentences(t("The race is over."), title));
}

/** @param {Racer} racer @returns {Promise<Finisher>} */
async function finisher(racer) {
  try {
    return { ...racer, points: racer.game ? await progressOf(racer.game, 1) : [] };
  } catch (error) {
    if (!refusedAs(error, "not_found", "damaged")) throw error;
    return { ...racer, points: [] };
  }
}

/** @param {Finisher[]} finishers @param {boolean} timed */
function table(finishers, timed) {
  const racer = h("th", { class: "subject" }, t("Racer"));
  const paces = timed ? [t("Time"), t("Moves")] : [t("Moves")];
  const headings = [rankHeading(), racer, t("Cards"), ...paces.map((name) => ifWide("th", name)), h("td")];
  const people = finishers.filter(({ program }) => !program);
  return dataTable(
    t("Standings"),
    headings,
    finishers.map((each) => row(each, people.indexOf(each) + 1, timed)),
  );
}

/** @param {Finisher} racer @param {number} amongPeople Their place. @param {boolean} timed */
function row(racer, amongPeople, timed) {
  const { player, place, game, points, status, program } = racer;
  const { foundation_cards, elapsed_ms, moves } = racer.high;
  const outcome = status !== "won" && outcomeOf({ ...racer, connected: true });
  const replay =
    game &&
    points.length > 1 &&
    iconLink(t("Replay: {name}", { name: plainName(player) }), "play", replayPath(game, 1));
  const time = timed ? [duration(elapsed_ms)] : [];
  const pace = foundation_cards > 0 && dotted(...time);
  return h(
    "tr",
    { class: isMe(racer) && "own", "data-racer": player.id },
    place ? rankCell(place, foundation_cards > 0 && !program, amongPeople) : h("td", {}, "–"),
    h(
      "td",
      { class: "subject" },
      h("strong", {}, playerLink(player)),
      isMe(racer) && [" ", tag(t("You"), "open")],
      program && [" ", programTag()],
      outcome && [" ", tag(outcome)],
      h("small", { class: "if-narrow" }, pace),
    ),
    h("td", {}, h("strong", {}, foundation_cards)),
    [...time, moves].map((figure) => ifWide("td", pace ? figure : "–")),
    h("td", {}, replay),
  );
}

/** The player's own line comes first, which makes it the broad one. @param {Finisher[]} finishers */
function chart(finishers) {
  const drawn = finishers.filter(({ points }) => points.length).sort((a, b) => Number(isMe(b)) - Number(isMe(a)));
  // The chart ends with the race's last move, however long the clock ran on.
  const longest = Math.max(0, ...drawn.map(({ points }) => points[points.length - 1][0]));
  const lines = drawn.map((racer) => {
    const points = racer.points.map(([ms, , cards]) => [ms, cards]);
    if (racer.status === "timed_out") points.push([longest, points[points.length - 1][1]]);
    return { name: isMe(racer) ? t("You") : playerName(racer.player), points };
  });
  return progressChart(lines, longest);
}
