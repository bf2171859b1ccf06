/** @import { Tally } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */

import { uploads } from "../../browser/offline.js";
import { connection } from "../../browser/server.js";
import { duration, rulesName } from "../../game/words.js";
import { numeral, sentences, t, tc, tn } from "../../locales/text.js";
import { lineChart, roundTicks } from "../../ui/chart.js";
import { disclosure, dotted, linkButton, picker, tiles } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { dataTable, rankCell } from "../../ui/lists/data-table.js";
import { emptyState, page } from "../../ui/page.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { ago, reach } from "../../ui/summaries.js";
import { hintedWins, winRate } from "./win-rate.js";

stylesheet("/features/history/history.css");

/** How many games the chart of form looks back over. */
const FORM = 10;

/** `/stats`. @param {Screen} screen */
export async function show({ main }) {
  await uploads.sendUnsent();
  const { options, races, duels, tournaments } = await connection.request("stats", {});
  const duelled = duels.won + duels.lost + duels.drawn > 0;
  if (!options.length && !races.run && !duelled && !tournaments.entered) {
    const play = linkButton(t("Play"), "/", { kind: "primary" });
    main.append(page(t("Statistics"), emptyState(t("Finish a game, and your record begins here."), play)));
    return;
  }
  const record = h("div", {}, options.length > 0 && recordOf(options[0]));
  const names = options.map(({ rules }, index) => [String(index), rulesName(rules)]);
  const choose = (/** @type {string} */ index) => record.replaceChildren(...recordOf(options[Number(index)]));
  const contests = [
    races.run > 0 && [h("h2", {}, t("Races")), tiles({ [t("Raced")]: races.run, [tc("how many", "Won")]: races.won })],
    duelled && [
      h("h2", {}, t("Duels")),
      tiles({
        [tc("how many", "Won")]: duels.won,
        [tc("how many", "Lost")]: duels.lost,
        [tc("how many", "Drawn")]: duels.drawn,
      }),
    ],
    tournaments.entered > 0 && [
      h("h2", {}, t("Tournaments")),
      tiles({ [tc("how many", "Entered")]: tournaments.entered, [t("Rounds")]: tournaments.rounds }),
    ],
  ];
  const choice = options.length > 0 && h("div", { class: "filters" }, picker(t("Options"), names, "0", choose));
  main.append(page(t("Statistics"), choice, record, ...contests));
}

/** @param {number} share */
const percent = (share) => numeral(share, { style: "percent" });

/** @param {Tally["recent"][number]} game */
const wonUnaided = ({ won, hinted, program }) => won && !hinted && !program;

/** A win with hints is neither won nor lost in a rate. @param {Tally["recent"][number]} game */
const isInRates = ({ won, hinted, program }) => !(won && hinted && !program);

/** @param {Tally} tally */
function recordOf(tally) {
  const { games, unfinished, program_wins } = tally;
  const { wins, streak, best_streak, best_ms, median_ms } = tally.unaided;
  const time = (/** @type {number | null} */ ms) => (ms === null ? "–" : duration(ms));
  const main = tiles({
    [t("Games")]: games,
    [tc("how many", "Won")]: wins,
    [t("Win rate")]: winRate([tally]),
    [t("Streak")]: streak,
    [t("Best streak")]: best_streak,
    [t("Best time")]: time(best_ms),
  });
  const others = tiles({
    [t("Won with hints")]: hintedWins(tally),
    [t("Unfinished")]: unfinished,
    [t("Won of all begun")]: winRate([tally], unfinished),
    [t("Median time")]: time(median_ms),
  });
  const rule = [
    t("Each attempt that ends counts as a game, except in practice, races, duels and tournaments."),
    t("A win with hints is counted apart: it is in no rate or time, and ends a streak."),
    t("Unfinished games lower only the share won of all begun."),
    program_wins > 0 &&
      tn(
        "{count} win was too fast for a person, and is not counted as won.",
        "{count} wins were too fast for a person, and are not counted as won.",
        program_wins,
      ),
  ];
  return [
    main,
    disclosure(t("More figures"), others, h("p", { class: "note" }, sentences(...rule))),
    ...bankroll(tally),
    ...bestScores(tally),
    ...form(tally),
    ...pace(tally),
  ];
}

/** @param {Tally} tally */
function bankroll({ bankroll }) {
  if (bankroll === null) return [];
  const rule = t(
    "Each deal costs 52, and pays 5 for each card at its high point once it ends. A game with hints can lose, but not gain.",
  );
  const balance = h("strong", { class: bankroll > 0 && "ahead" }, numeral(bankroll, { signDisplay: "exceptZero" }));
  return [h("h2", {}, t("Vegas bankroll")), h("div", { class: "bankroll" }, balance, h("p", { class: "note" }, rule))];
}

/** @param {Tally} tally */
function bestScores({ best_scores }) {
  const rows = best_scores.map((game, index) =>
    h(
      "tr",
      {},
      rankCell(index + 1, false),
      h("td", { class: "subject" }, dotted(reach(game), duration(game.elapsed_ms)), h("small", {}, ago(game.ended_at))),
      h("td", {}, h("strong", {}, numeral(game.score))),
    ),
  );
  return rows.length ? [h("h2", {}, t("Best scores")), dataTable(t("Best scores"), [], rows)] : [];
}

/** Round numbers among the games that `recent` covers. @param {Tally} tally */
function gameAxis({ games, recent }) {
  const before = games - recent.length;
  const ticks = [1, ...roundTicks(recent.length).filter((tick) => tick > 1)].map((tick) => before + tick);
  return { before, x: { name: t("Game"), ticks } };
}

/** @param {Tally} tally */
function form(tally) {
  const { recent } = tally;
  const rated = recent.flatMap((game, index) => (isInRates(game) ? [{ ...game, index }] : []));
  if (rated.length < 2) return [];
  const { before, x } = gameAxis(tally);
  /** @param {(game: Tally["recent"][number]) => number} share */
  const rolling = (share) =>
    rated.map(({ index }, at) => {
      const span = rated.slice(Math.max(0, at + 1 - FORM), at + 1);
      return [before + index + 1, span.reduce((sum, game) => sum + share(game), 0) / span.length];
    });
  const lines = [
    { name: t("Games won"), points: rolling((game) => Number(wonUnaided(game))) },
    { name: t("Cards at the high point"), points: rolling((game) => game.foundation_cards / 52) },
  ];
  const y = {
    name: t("Average of the last {number} games", { number: FORM }),
    ticks: [0, 0.25, 0.5, 0.75, 1],
    format: percent,
  };
  const label = t("You won {wins} of your last {games} games.", {
    wins: recent.filter(wonUnaided).length,
    games: rated.length,
  });
  return [h("h2", {}, t("Form")), lineChart({ label, lines, x, y })];
}

/** @param {Tally} tally */
function pace(tally) {
  const { before, x } = gameAxis(tally);
  const points = tally.recent.flatMap((game, index) =>
    wonUnaided(game) ? [[before + index + 1, game.elapsed_ms]] : [],
  );
  if (points.length < 2) return [];
  const times = points.map(([, ms]) => ms);
  const slowest = Math.max(...times, 1000);
  const y = { name: t("Time"), ticks: roundTicks(slowest, slowest > 120_000 ? 60_000 : 1000), format: duration };
  const label = t("Your last {wins} wins took from {least} to {most}.", {
    wins: points.length,
    least: duration(Math.min(...times)),
    most: duration(Math.max(...times)),
  });
  return [h("h2", {}, t("Winning times")), lineChart({ label, lines: [{ name: t("Time to win"), points }], x, y })];
}
