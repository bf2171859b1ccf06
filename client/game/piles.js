/** @import { BoardView } from "../net/messages.js" */

/** @typedef {Record<string, (string | null)[]>} Piles Every card of every pile, bottom first; null is face down. */
/** @typedef {{pile: string, card: string | null}} Spot A card in its pile, or with no card the pile itself. */

const RANKS = "A23456789TJQK";
export const FOUNDATIONS = ["f1", "f2", "f3", "f4"];
export const COLUMNS = ["t1", "t2", "t3", "t4", "t5", "t6", "t7"];
export const PILES = ["stock", "waste", ...FOUNDATIONS, ...COLUMNS];

/** @param {number} count @returns {null[]} */
export const faceDown = (count) => Array(count).fill(null);

/** The pack before it is dealt. @returns {Piles} */
export const undealt = () => ({ ...Object.fromEntries(PILES.map((pile) => [pile, []])), stock: faceDown(52) });

/** @param {BoardView} board @returns {Piles} */
export function pilesOf({ stock, waste, foundations, tableau }) {
  /** @param {string | null} top */
  const upTo = (top) => (top ? [...RANKS.slice(0, rankOf(top))].map((rank) => rank + top[1]) : []);
  return {
    stock: faceDown(stock),
    waste,
    ...Object.fromEntries(foundations.map((top, index) => [FOUNDATIONS[index], upTo(top)])),
    ...Object.fromEntries(tableau.map(({ down, up }, index) => [COLUMNS[index], [...faceDown(down), ...up]])),
  };
}

/** @param {Piles} piles @returns {BoardView} */
export function boardOf(piles) {
  /** @param {string} pile */
  const faceUp = (pile) => piles[pile].filter((card) => card !== null);
  return {
    stock: piles.stock.length,
    waste: faceUp("waste"),
    foundations: FOUNDATIONS.map((pile) => piles[pile].at(-1) ?? null),
    tableau: COLUMNS.map((pile) => ({ down: piles[pile].lastIndexOf(null) + 1, up: faceUp(pile) })),
  };
}

/** The cards on the foundations. @param {Piles} piles */
export const homeCards = (piles) => /** @type {string[]} */ (piles.f1.concat(piles.f2, piles.f3, piles.f4));

/** From 1 for an Ace to 13 for a King. @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;

/** @param {Piles} piles @returns {Piles} */
export const turnedDown = (piles) => Object.fromEntries(PILES.map((pile) => [pile, faceDown(piles[pile].length)]));

/** @param {Piles} piles @param {string} card */
export const pileHolding = (piles, card) => PILES.find((pile) => piles[pile].includes(card));

/** @param {Piles} piles @param {string} pile @returns {Spot} */
export const topOf = (piles, pile) => ({ pile, card: piles[pile].at(-1) ?? null });

/** What a player can point at in a pile: a column's face-up cards, or else the top. @param {Piles} piles @param {string} pile */
export function spotsOf(piles, pile) {
  const run = COLUMNS.includes(pile) ? piles[pile].filter((card) => card !== null) : [];
  return run.length ? run.map((card) => /** @type {Spot} */ ({ pile, card })) : [topOf(piles, pile)];
}

/** A card and those that lie on it. @param {Piles} piles @param {Spot} spot @returns {Spot[]} */
export const runFrom = (piles, { pile, card }) =>
  piles[pile].slice(piles[pile].lastIndexOf(card)).map((card) => ({ pile, card }));
