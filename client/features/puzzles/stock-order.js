// Where each card of the stock and the waste lies. A puzzle shows their order, so the page can tell.

/** @import { Piles } from "../../game/piles.js" */
import { COLUMNS, FOUNDATIONS } from "../../game/piles.js";

/**
 * @param {string[]} order The waste and then the stock, as the puzzle began.
 * @param {Piles} piles @param {number} draw
 * @returns {{card: string, draws: number | undefined}[]} Those that are left, each with how many draws bring it to the
 *   top of the waste, if any do.
 */
export function stockOrder(order, piles, draw) {
  const played = new Set([...COLUMNS, ...FOUNDATIONS].flatMap((pile) => piles[pile]));
  const left = order.filter((card) => !played.has(card));
  /** @type {Map<number, number>} By how many cards are in the waste. */
  const drawsTo = new Map();
  for (let turned = piles.waste.length; !drawsTo.has(turned); ) {
    drawsTo.set(turned, drawsTo.size);
    turned = turned === left.length ? 0 : Math.min(turned + draw, left.length);
  }
  return left.map((card, index) => ({ card, draws: drawsTo.get(index + 1) }));
}
