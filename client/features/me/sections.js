// The sections of Me. Each shows a few figures, and its title leads to the rest.

/** @import { ProfileView, Statistics } from "../../net/messages.js" */

import { connection } from "../../browser/server.js";
import { drawName, duration, signed } from "../../game/words.js";
import { numeral, t, tc } from "../../locales/text.js";
import { tiles } from "../../ui/controls.js";
import { section } from "../../ui/entries.js";
import { trophyShelf } from "../boards/trophies.js";
import { ratingText } from "../duels/words.js";
import { shelf } from "../history/shelf.js";
import { winRate } from "../history/win-rate.js";

/** @typedef {{stats: Statistics, profile: ProfileView}} Facts */

export async function games() {
  const { games } = await connection.request("list_games", { begun: true });
  const open = games.filter(({ closed }) => !closed);
  return section(t("My games"), "/games", open.length > 0 && shelf(open, ({ game }) => `/game/${game}`));
}

/** @param {Facts} facts */
export function statistics({ stats: { options } }) {
  const sum = (/** @type {number[]} */ counts) => counts.reduce((total, count) => total + count, 0);
  const played = sum(options.map(({ games }) => games));
  const values = {
    [t("Games")]: numeral(played),
    [tc("how many", "Won")]: numeral(sum(options.map(({ unaided }) => unaided.wins))),
    [t("Win rate")]: winRate(options),
  };
  return section(t("Statistics"), "/stats", played > 0 && tiles(values));
}

/** @param {Facts} facts */
export function ratings({ profile }) {
  const rated = Object.entries(profile.ratings).filter(([, { duels }]) => duels > 0);
  const values = Object.fromEntries(rated.map(([draw, rating]) => [drawName(Number(draw)), ratingText(rating)]));
  return section(t("My rating"), "/profile", rated.length > 0 && tiles(values));
}

export async function trophies() {
  const shelf = await trophyShelf();
  return shelf && section(t("Trophies"), "/daily", shelf);
}

/** Over all options. Scores are the standard ones, since the three kinds of scoring cannot be compared. @param {Facts} facts */
export function bests({ stats: { options } }) {
  const times = options.flatMap(({ unaided }) => unaided.best_ms ?? []);
  if (!times.length) return false;
  const standard = options.filter(({ rules }) => rules.scoring === "standard");
  const scores = standard.flatMap(({ best_scores }) => best_scores.map(({ score }) => score));
  const values = {
    [t("Time")]: duration(Math.min(...times)),
    ...(scores.length > 0 && { [t("Score")]: signed(Math.max(...scores)) }),
    [t("Streak")]: numeral(Math.max(...options.map(({ unaided }) => unaided.best_streak))),
  };
  return section(t("Personal bests"), null, tiles(values));
}
