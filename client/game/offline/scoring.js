// An offline game's points and score. See rules/scoring.py.

/** @import { Action, Rules } from "../../net/messages.js" */
/** @import { Layout } from "../forecast.js" */
/** @import { Rulebook } from "../rulebook.js" */
import { COLUMNS, FOUNDATIONS, pileHolding } from "../piles.js";

/** The standard points that a step gains or costs. @param {Rules} rules @param {Layout} layout @param {Action} step */
export function pointsFor(rules, { piles, pass }, { card, to = "" }) {
  if (!card) return piles.stock.length ? 0 : -recycleCost(rules, pass);
  const from = /** @type {string} */ (pileHolding(piles, card));
  if (FOUNDATIONS.includes(from)) return -15;
  const turnsUp = piles[from][piles[from].indexOf(card) - 1] === null;
  const landing = !COLUMNS.includes(to) ? 10 : from === "waste" ? 5 : 0;
  return landing + (turnsUp ? 5 : 0);
}

/** @param {Rules} rules @param {number} pass */
export const recycleCost = ({ draw }, pass) => (draw === 1 ? 100 : pass >= 3 ? 20 : 0);

/**
 * The score that the game's scoring shows.
 * @param {Rulebook} rulebook @param {Rules} rules @param {{cardsHome: number, points: number, elapsed: number}} figures
 */
export function scoreOf({ penalty }, { scoring }, { cardsHome, points, elapsed }) {
  if (scoring === "vegas") return 5 * cardsHome - 52;
  if (scoring !== "timed") return points;
  const seconds = Math.floor(elapsed / 1000);
  const bonus = cardsHome === 52 && seconds >= 30 ? Math.floor(700_000 / seconds) : 0;
  return Math.max(0, points - penalty.points * Math.floor(elapsed / penalty.every_ms)) + bonus;
}
