// Where the cards will probably lie once the server has answered. This only carries cards about: it judges nothing.

/** @import { Action, View } from "../protocol.js" */
/** @import { Piles } from "../table/piles.js" */
import { FOUNDATIONS, faceDown, pileHolding } from "../table/piles.js";

/** @typedef {{piles: Piles, before: Position | null}} Position The cards, and what undo leads back to, if known. */

/**
 * A card that nobody has seen stays face down until the reply names it.
 * @param {Position} position @param {Action} action @param {View} view The last one confirmed.
 * @returns {Position | null} Null when only the server can tell.
 */
export function forecast(position, action, { rules, pass }) {
  if (action.do === "undo") return position.before;
  if (action.do === "hint") return position;
  if (action.do === "draw" && !position.piles.stock.length && pass === rules.passes) return null;
  const changed = action.do === "draw" ? drawn(position.piles, rules.draw) : moved(position.piles, action);
  return changed && { piles: { ...position.piles, ...changed }, before: position };
}

/** @param {Piles} piles @param {number} draw @returns {Piles} */
function drawn({ stock, waste }, draw) {
  if (!stock.length) return { stock: faceDown(waste.length), waste: [] };
  return { stock: stock.slice(draw), waste: [...waste, ...stock.slice(0, draw)] };
}

/** @param {Piles} piles @param {Action} action @returns {Piles | null} */
function moved(piles, { card, to }) {
  if (!card) return null;
  const from = pileHolding(piles, card);
  const target = to === "f" ? foundationFor(piles, card) : to;
  if (!from || !target || from === target) return null;
  const index = piles[from].indexOf(card);
  return { [from]: piles[from].slice(0, index), [target]: [...piles[target], ...piles[from].slice(index)] };
}

/** @param {Piles} piles @param {string} card */
const foundationFor = (piles, card) =>
  FOUNDATIONS.find((pile) => piles[pile][0]?.[1] === card[1]) ?? FOUNDATIONS.find((pile) => !piles[pile].length);
