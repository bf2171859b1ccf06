/** @import { Piles } from "../../../game/piles.js" */
import { COLUMNS, FOUNDATIONS } from "../../../game/piles.js";

/**
 * The piles to try for a card that is played without aiming, best first: the foundations, and then the columns from the
 * next on its right, so that playing the card again tries another.
 * @param {Piles} piles @param {string} from @param {string} card
 */
export function bestPlaces(piles, from, card) {
  const next = COLUMNS.indexOf(from) + 1;
  // A King with nothing under it gains nothing from another empty column.
  if (next && card[0] === "K" && piles[from][0] === card) return FOUNDATIONS;
  return [...FOUNDATIONS, ...COLUMNS.slice(next), ...COLUMNS.slice(0, next)];
}
