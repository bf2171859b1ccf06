// A deal and its options, to and from an address such as /deal/1?draw=3&scoring=vegas&passes=3.

/** @import { Rules } from "./protocol.js" */

/** @param {string} deal @param {Rules} rules */
export function dealPath(deal, { draw, scoring, passes }) {
  const query = new URLSearchParams();
  if (draw !== 1) query.set("draw", String(draw));
  if (scoring !== "standard") query.set("scoring", scoring);
  if (passes !== null || scoring === "vegas") query.set("passes", String(passes ?? "unlimited"));
  return `/deal/${encodeURIComponent(deal)}${String(query) && `?${query}`}`;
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
