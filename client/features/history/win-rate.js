/** @import { Tally } from "../../net/messages.js" */
import { numeral } from "../../locales/text.js";

/** @param {Tally} tally */
export const hintedWins = ({ wins, unaided, program_wins }) => wins - unaided.wins - program_wins;

/**
 * The share of games won without hints. A win with hints counts as neither won nor lost.
 * @param {Tally[]} tallies @param {number} unfinished Further games to count as not won.
 */
export function winRate(tallies, unfinished = 0) {
  const wins = tallies.reduce((sum, { unaided }) => sum + unaided.wins, 0);
  const games = tallies.reduce((sum, tally) => sum + tally.games - hintedWins(tally), unfinished);
  return games > 0 ? numeral(wins / games, { style: "percent" }) : "–";
}
