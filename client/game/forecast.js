// Where the cards will lie once the server has answered, as far as that is certain.

/** @import { Action, Rules, View } from "../net/messages.js" */
/** @import { Piles } from "./piles.js" */
/** @import { Rulebook } from "./rulebook.js" */
import { COLUMNS, FOUNDATIONS, faceDown, pileHolding, pilesOf, spotsOf } from "./piles.js";
import { sameTurn, turnOf } from "./views.js";

/**
 * @typedef {object} Position
 * @property {Piles | null} piles Null for a game that has only been seen paused.
 * @property {number} pass
 * @property {boolean} paused
 * @property {boolean} turnedCardsStay As in duels and tournaments, where undo stops at a move that turned up a card.
 * @property {Position | null} before What undo leads back to, if that is known.
 */

const UNDOABLE = ["move", "draw", "auto_move", "finish", "redo"];

/** @param {View} view @returns {Position} */
export const positionIn = ({ board, pass, contest }) => ({
  piles: board && pilesOf(board),
  pass,
  paused: !board,
  turnedCardsStay: Boolean(contest),
  before: null,
});

/** `next`, with the way back to `last` if undo may take it. @param {Position} last @param {Position} next @returns {Position} */
function following(last, next) {
  const final = last.turnedCardsStay && buriedIn(next) < buriedIn(last);
  return { ...next, before: final ? null : last };
}

/** The columns' face-down cards. One that lies on top is about to turn up, and does not count. @param {Position} position */
const buriedIn = ({ piles }) =>
  COLUMNS.flatMap((pile) => piles?.[pile].slice(0, -1) ?? []).filter((card) => !card).length;

/**
 * The position in a newer view, with what can be kept of the older one: the way back, and the cards during a pause.
 * @param {{view: View, position: Position}} older @param {View} view
 * @param {Action} [action] The one step between them, if that is known.
 * @returns {Position}
 */
export function positionAfter(older, view, action) {
  const [last, next] = [older.position, positionIn(view)];
  if (action?.do === "undo") return { ...next, before: last.before?.before ?? null };
  if (action && UNDOABLE.includes(action.do)) return following(last, next);
  const unmoved = action?.do === "hint" || sameTurn(turnOf(view), turnOf(older.view));
  return unmoved ? { ...next, piles: next.piles ?? last.piles, before: last.before } : next;
}

/**
 * A card that nobody has seen stays face down until the reply names it.
 * @param {Rulebook} rulebook @param {Rules} rules @param {Position} position @param {Action} action
 * @returns {Position | null} Null unless the action is sure to be legal, and its outcome is known.
 */
export function forecast(rulebook, rules, position, action) {
  const { piles, paused } = position;
  if (!piles || FOUNDATIONS.flatMap((pile) => piles[pile]).length === 52) return null;
  if (paused || action.do === "resume") return paused && action.do === "resume" ? { ...position, paused: false } : null;
  if (action.do === "pause") return { ...position, paused: true };
  if (action.do === "undo") return position.before;
  const recycles = action.do === "draw" && !piles.stock.length;
  if (recycles && (!piles.waste.length || position.pass === rules.passes)) return null;
  const changed = action.do === "draw" ? drawn(piles, rules.draw) : moved(rulebook, piles, action);
  const pass = position.pass + Number(recycles);
  return changed && following(position, { ...position, piles: { ...piles, ...changed }, pass });
}

/**
 * The piles that are sure to accept a card. One whose top is not known yet accepts nothing.
 * @param {Rulebook} rulebook @param {Piles} piles @param {string} card
 */
export function targetsOf(rulebook, piles, card) {
  const from = pileHolding(piles, card);
  if (!from || !spotsOf(piles, from).some((spot) => spot.card === card)) return [];
  /** @param {string[]} among @param {Record<string, string[]>} accepts */
  const accepting = (among, accepts) => among.filter((pile) => accepts[topCard(piles[pile])]?.includes(card));
  const alone = piles[from].at(-1) === card && !FOUNDATIONS.includes(from);
  return [...accepting(alone ? FOUNDATIONS : [], rulebook.foundation), ...accepting(COLUMNS, rulebook.column)];
}

/** @param {(string | null)[]} cards */
const topCard = (cards) => (cards.length ? (cards.at(-1) ?? "unseen") : "");

/** @param {Piles} piles @param {number} draw @returns {Piles} */
function drawn({ stock, waste }, draw) {
  if (!stock.length) return { stock: faceDown(waste.length), waste: [] };
  return { stock: stock.slice(draw), waste: [...waste, ...stock.slice(0, draw)] };
}

/** @param {Rulebook} rulebook @param {Piles} piles @param {Action} action @returns {Piles | null} */
function moved(rulebook, piles, { card, to }) {
  if (!card || !to || !targetsOf(rulebook, piles, card).includes(to)) return null;
  const from = /** @type {string} */ (pileHolding(piles, card));
  const index = piles[from].indexOf(card);
  return { [from]: piles[from].slice(0, index), [to]: [...piles[to], ...piles[from].slice(index)] };
}
