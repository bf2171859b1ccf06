// Where the cards will lie after an action, as far as that is certain. In a server's game this shows a move before its
// answer comes. In an offline game every card is known, so the forecast is always certain, and is the game itself.

/** @import { Action, Rules, View } from "../net/messages.js" */
/** @import { Piles } from "./piles.js" */
/** @import { Rulebook } from "./rulebook.js" */
import { COLUMNS, FOUNDATIONS, faceDown, pileHolding, pilesOf } from "./piles.js";
import { sameTurn, turnOf } from "./views.js";

/**
 * @typedef {object} Position
 * @property {Piles | null} piles Null for a game that has only been seen paused.
 * @property {Partial<Piles>} hidden The face-down cards, where they are known: a column's from the bottom, and the
 *   stock's in the order of drawing. In a server's game only the stock can be known, once it has been recycled.
 * @property {number} pass
 * @property {boolean} paused
 * @property {boolean} turnedCardsStay As in duels and tournaments, where undo stops at a move that turned up a card.
 * @property {Position | null} before What undo leads back to, if that is known.
 */
/** @typedef {Pick<Position, "hidden" | "pass"> & {piles: Piles}} Layout All that a move or a draw can change. */

const UNDOABLE = ["move", "draw", "auto_move", "finish", "redo"];
const SOURCES = ["waste", ...COLUMNS, ...FOUNDATIONS];
const TARGETS = [...FOUNDATIONS, ...COLUMNS];

/** @param {View} view @returns {Position} */
export const positionIn = ({ board, pass, contest }) => ({
  piles: board && pilesOf(board),
  hidden: {},
  pass,
  paused: !board,
  turnedCardsStay: Boolean(contest),
  before: null,
});

/** Adds the way back to `last`, if undo may take it. @param {Position} last @param {Position} next @returns {Position} */
function following(last, next) {
  const final = last.turnedCardsStay && buriedIn(next) < buriedIn(last);
  return { ...next, before: final ? null : last };
}

/** The columns' face-down cards. One that lies on top is about to turn up, and does not count. @param {Position} position */
const buriedIn = ({ piles }) =>
  COLUMNS.flatMap((pile) => piles?.[pile].slice(0, -1) ?? []).filter((card) => !card).length;

/**
 * The position in a newer view. It keeps what the view does not tell: the way back, the order of a recycled stock, and
 * the cards during a pause.
 * @param {{view: View, position: Position}} older @param {View} view
 * @param {Action} [action] The one step between them, if that is known.
 * @returns {Position}
 */
export function positionAfter(older, view, action) {
  const [last, next] = [older.position, positionIn(view)];
  if (action?.do === "undo") return { ...next, hidden: last.before?.hidden ?? {}, before: last.before?.before ?? null };
  if (action && UNDOABLE.includes(action.do)) return following(last, { ...next, hidden: hiddenAfter(older, action) });
  const unmoved = action?.do === "hint" || sameTurn(turnOf(view), turnOf(older.view));
  return unmoved ? { ...next, piles: next.piles ?? last.piles, hidden: last.hidden, before: last.before } : next;
}

/** A redo or a finish may have turned the stock any number of times. @param {{view: View, position: Position}} older @param {Action} action */
function hiddenAfter({ view, position: { piles, hidden, pass } }, action) {
  if (action.do === "draw" && piles) return drawn({ piles, hidden, pass }, view.rules).hidden;
  return action.do === "move" || action.do === "auto_move" ? hidden : {};
}

/**
 * A card that is not known stays face down until the reply names it.
 * @param {Rulebook} rulebook @param {Rules} rules @param {Position} position @param {Action} action
 * @returns {Position | null} Null unless the action is sure to be legal, and its outcome is known.
 */
export function forecast(rulebook, rules, position, action) {
  const { piles, hidden, pass, paused } = position;
  if (!piles || isWon(piles)) return null;
  if (paused || action.do === "resume") return paused && action.do === "resume" ? { ...position, paused: false } : null;
  if (action.do === "pause") return { ...position, paused: true };
  if (action.do === "undo") return position.before;
  const layout = { piles, hidden, pass };
  return allows(rulebook, rules, layout, action)
    ? following(position, { ...position, ...after(layout, action, rules) })
    : null;
}

/** Whether a move or a draw is sure to be legal. @param {Rulebook} rulebook @param {Rules} rules @param {Layout} layout @param {Action} step */
export function allows(rulebook, rules, { piles, pass }, { do: verb, card, to }) {
  if (verb === "draw") return piles.stock.length > 0 || (piles.waste.length > 0 && pass !== rules.passes);
  return Boolean(card && to && targetsOf(rulebook, piles, card).includes(to));
}

/** Carries out a move or a draw that is legal. @param {Layout} layout @param {Action} step @param {Rules} rules */
export const after = (layout, step, rules) => (step.do === "draw" ? drawn(layout, rules) : moved(layout, step));

/** @param {Piles} piles */
export const isWon = (piles) => FOUNDATIONS.every((pile) => piles[pile].length === 13);

/** The piles that are sure to accept a card. @param {Rulebook} rulebook @param {Piles} piles @param {string} card */
export const targetsOf = (rulebook, piles, card) => movesIn(rulebook, piles)[card] ?? [];

/**
 * Each card that can move, with the piles that accept it. The waste's comes first, then the columns' from the left.
 * @param {Rulebook} rulebook @param {Piles} piles
 */
export function movesIn(rulebook, piles) {
  const wanted = wantedBy(rulebook, piles);
  /** @type {Record<string, string[]>} */
  const moves = {};
  for (const from of SOURCES) {
    const cards = piles[from];
    for (const card of from[0] === "t" ? cards : cards.slice(-1)) {
      if (!card || !wanted.has(card)) continue;
      const mayGoHome = card === cards.at(-1) && from[0] !== "f";
      const targets = wanted.get(card)?.filter((pile) => mayGoHome || pile[0] === "t");
      if (targets?.length) moves[card] = targets;
    }
  }
  return moves;
}

/**
 * Where each loose card would be accepted, foundations first. A pile whose top is not known yet accepts nothing.
 * @param {Rulebook} rulebook @param {Piles} piles
 */
export function wantedBy(rulebook, piles) {
  /** @type {Map<string, string[]>} */
  const wanted = new Map();
  for (const pile of TARGETS) {
    const top = piles[pile].at(-1);
    const accepts = pile[0] === "t" ? rulebook.column : rulebook.foundation;
    if (top !== null)
      for (const card of accepts[top ?? ""] ?? []) wanted.set(card, [...(wanted.get(card) ?? []), pile]);
  }
  return wanted;
}

/** @param {Layout} layout @param {Rules} rules @returns {Layout} */
function drawn({ piles, hidden, pass }, { draw }) {
  const { stock, waste } = piles;
  if (!stock.length) {
    const recycled = { stock: faceDown(waste.length), waste: [] };
    return { piles: { ...piles, ...recycled }, hidden: { ...hidden, stock: waste }, pass: pass + 1 };
  }
  const cards = hidden.stock ?? stock;
  const turned = { stock: stock.slice(draw), waste: [...waste, ...cards.slice(0, draw)] };
  return { piles: { ...piles, ...turned }, hidden: { ...hidden, stock: cards.slice(draw) }, pass };
}

/** @param {Layout} layout @param {Action} move @returns {Layout} */
function moved({ piles, hidden, pass }, { card = "", to = "" }) {
  const from = /** @type {string} */ (pileHolding(piles, card));
  const index = piles[from].indexOf(card);
  const left = piles[from].slice(0, index);
  if (left.at(-1) === null) left[index - 1] = hidden[from]?.[index - 1] ?? null;
  return { piles: { ...piles, [from]: left, [to]: [...piles[to], ...piles[from].slice(index)] }, hidden, pass };
}
