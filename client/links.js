// The addresses of deals, boards and attempts. Options go in the query, as in /deal/1?draw=3&scoring=vegas&passes=3.

/** @import { Rules } from "./protocol.js" */

/** @typedef {{game: string, attempt: number}} Attempt */

/** @param {string} deal @param {Rules} rules */
export const dealPath = (deal, rules) => `/deal/${encodeURIComponent(deal)}${queryOf(rules)}`;

/** @param {string} deal @param {Rules} rules */
export const boardPath = (deal, rules) => `/leaderboard/${encodeURIComponent(deal)}${queryOf(rules)}`;

/** Plays a deal against the recorded progress of an attempt. @param {string} deal @param {Rules} rules @param {string} game @param {number} attempt */
export const ghostPath = (deal, rules, game, attempt) =>
  `/deal/${encodeURIComponent(deal)}${queryOf(rules, { ghost: game, attempt: String(attempt) })}`;

/** @param {string} game @param {number} attempt */
export const replayPath = (game, attempt) => `/game/${game}/replay?attempt=${attempt}`;

/** @param {string} game @param {number} attempt */
export const reviewPath = (game, attempt) => `/game/${game}/review?attempt=${attempt}`;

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
