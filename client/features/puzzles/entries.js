// What Learn and Me show of puzzles.

/** @import { PuzzleStats } from "../../net/messages.js" */
/** @import { Entry } from "../../ui/entries.js" */
import { connection } from "../../browser/server.js";
import { numeral, t, tc } from "../../locales/text.js";
import { figures } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { section } from "../../ui/entries.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { localDay } from "../boards/today.js";
import { ratingPoints, THEMES } from "./words.js";

stylesheet("/features/puzzles/themes.css");

/** @type {Promise<PuzzleStats> | null} */
let coming = null;

/** The parts of one screen ask at the same moment, and share one request. */
function puzzleStats() {
  queueMicrotask(() => {
    coming = null;
  });
  coming ??= connection.request("puzzle_stats", { today: localDay() });
  return coming;
}

/** @param {PuzzleStats} stats */
const ratingText = ({ rating, provisional }) => `${ratingPoints(rating)}${provisional ? "?" : ""}`;

/** @type {Entry[]} */
export const PUZZLE_ENTRIES = [
  {
    path: "/puzzles",
    label: t("Puzzles"),
    icon: "puzzle",
    note: t("Find a way to turn up a card"),
    news: () => puzzleStats().then((stats) => stats.tried > 0 && ratingText(stats)),
  },
  {
    path: "/puzzles/daily",
    label: t("Daily puzzle"),
    icon: "calendar",
    news: () =>
      puzzleStats().then(({ daily }) => (daily === "solved" ? t("Solved") : daily === "failed" && t("Not solved"))),
  },
  {
    path: "/puzzles/streak",
    label: t("Puzzle streak"),
    icon: "ladder",
    note: t("Harder each time, until a miss"),
    news: () =>
      puzzleStats().then(({ best_streak }) => best_streak > 0 && t("Best: {count}", { count: numeral(best_streak) })),
  },
];

export async function themesSection() {
  const stats = await puzzleStats();
  const scores = /** @type {Record<string, {solved: number, tried: number} | undefined>} */ (stats.themes);
  const links = Object.entries(THEMES).map(([theme, { name }]) => {
    const score = scores[theme];
    const solved =
      score && h("small", {}, t("{solved} of {tried}", { solved: numeral(score.solved), tried: numeral(score.tried) }));
    return h("a", { class: "button", href: `/puzzles?theme=${theme}` }, name, " ", solved);
  });
  return section(t("Puzzles by theme"), null, h("div", { class: "themes" }, links));
}

export async function puzzlesSection() {
  const stats = await puzzleStats();
  const values = {
    [t("Rating")]: ratingText(stats),
    [tc("how many", "Solved")]: t("{solved} of {tried}", {
      solved: numeral(stats.solved),
      tried: numeral(stats.tried),
    }),
    [t("Streak")]: numeral(stats.best_streak),
  };
  return stats.tried > 0 && section(t("Puzzles"), "/puzzles", h("div", { class: "tiles" }, figures(values)));
}
