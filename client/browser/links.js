// The addresses of deals, boards and attempts. Options go in the query, as in /deal/1?draw=3&scoring=vegas&passes=3.

/** @import { Contest, Rules } from "../net/messages.js" */

/** @typedef {{game: string, attempt: number}} Attempt */

/** @param {string} deal @param {Rules} rules */
export const dealPath = (deal, rules) => `/deal/${encodeURIComponent(deal)}${queryOf(rules)}`;

/** @param {string} deal @param {Rules} rules */
export const boardPath = (deal, rules) => `/leaderboard/${encodeURIComponent(deal)}${queryOf(rules)}`;

/** Plays a deal against the recorded progress of an attempt. @param {string} deal @param {Rules} rules @param {string} game @param {number} attempt */
export const ghostPath = (deal, rules, game, attempt) =>
  `/deal/${encodeURIComponent(deal)}${queryOf(rules, { ghost: game, attempt: String(attempt) })}`;

/** Plays a deal against the progress of its best house player. @param {string} deal @param {Rules} rules */
export const parGhostPath = (deal, rules) => `/deal/${encodeURIComponent(deal)}${queryOf(rules, { ghost: "par" })}`;

/** @param {string} game @param {number} attempt */
export const replayPath = (game, attempt) => `/game/${game}/replay?attempt=${attempt}`;

/** @param {string} game @param {number} attempt */
export const reviewPath = (game, attempt) => `/game/${game}/review?attempt=${attempt}`;

/** Another try at the move that made this version. @param {string} game @param {number} attempt @param {number} version */
export const retryPath = (game, attempt, version) => `/game/${game}/retry?attempt=${attempt}&at=${version}`;

/** Where a game of a duel or a tournament is played. @param {Pick<Contest, "kind" | "id" | "round">} contest */
export const contestPath = ({ kind, id, round }) => `/${kind}/${id}${round ? `/round/${round}` : ""}`;

/** @param {string} tournament */
export const tournamentPath = (tournament) => `/tournament/${encodeURIComponent(tournament)}`;

/** @param {string} series @param {number} [season] */
export const seriesPath = (series, season) => `/series/${series}${season ? `?season=${season}` : ""}`;

/** @param {string} challenge */
export const challengePath = (challenge) => `/challenge/${challenge}`;

/** The form for challenging a player. @param {string} player @param {number} [draw] */
export const newChallengePath = (player, draw) => `/challenge?player=${player}${draw ? `&draw=${draw}` : ""}`;

/** @param {string} player */
export const profilePath = (player) => `/player/${player}`;

/** @param {Attempt[]} attempts One, or two. */
export const comparePath = (...attempts) =>
  `/compare/${attempts.map((each) => `${each.game}-${each.attempt}`).join("/")}`;

/** @param {Rules} rules @param {Record<string, string>} others */
function queryOf({ draw, scoring, passes }, others = {}) {
  const query = new URLSearchParams(others);
  if (draw !== 1) query.set("draw", String(draw));
  if (scoring !== "standard") query.set("scoring", scoring);
  if (passes !== null || scoring === "vegas") query.set("passes", String(passes ?? "unlimited"));
  return String(query) && `?${query}`;
}

/**
 * The options that an address names. The server fills in the others, and refuses any that make no sense.
 * @param {URLSearchParams} query
 */
export function rulesIn(query) {
  /** @type {Record<string, string | number | null>} */
  const rules = {};
  for (const option of ["draw", "scoring", "passes"]) {
    const value = query.get(option);
    if (value === "unlimited") rules[option] = null;
    else if (value) rules[option] = /^\d+$/.test(value) ? Number(value) : value;
  }
  return rules;
}

/**
 * The id of the deal that someone means by "7", "#007", "Deal 1,234", "2026-12-25", "Daily deal 2026-12-25", a secret
 * deal's id, or a link to a deal or its board. Null if the text names none. Whether it exists is for the server to say.
 * @param {string} text
 */
export function dealIdIn(text) {
  const typed = text
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/\p{Pd}/gu, "-")
    .trim();
  const name = typed.match(/\/(?:deal|leaderboard)\/([\w-]+)/)?.[1] ?? typed;
  // Only whole words are stripped, because a secret deal's id may begin with "no" or "deal".
  const bare = name.replace(/^(?:(?:daily|deal|game|number|no)(?![a-z]|\d+[a-z])[\s.:-]*)*#?\s*/i, "");
  const [, year, month, day] = bare.match(/^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/) ?? [];
  if (year) return `daily-${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
  if (/^(\d+|\d{1,3}([\s,.']\d{3})+)$/.test(bare)) return bare.replace(/\D/g, "").replace(/^0+/, "") || null;
  return /^[a-z\d]+$/i.test(bare) ? bare : null;
}
