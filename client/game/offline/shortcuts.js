// The steps that an offline game makes for the player: Auto-Move, Finish and safe cards. See rules/shortcuts.py.

/** @import { Action, Rules } from "../../net/messages.js" */
/** @import { Layout } from "../forecast.js" */
/** @import { Piles } from "../piles.js" */
/** @import { Rulebook } from "../rulebook.js" */
import { after, allows, isWon, movesIn } from "../forecast.js";
import { COLUMNS, FOUNDATIONS, rankOf } from "../piles.js";

/** @type {Action} */
const DRAW = { do: "draw" };

/** The waste's first, then the columns' from the left. @param {Rulebook} rulebook @param {Piles} piles @returns {Action[]} */
export const foundationMoves = (rulebook, piles) =>
  Object.entries(movesIn(rulebook, piles))
    .filter(([, [to]]) => FOUNDATIONS.includes(to))
    .map(([card, [to]]) => ({ do: "move", card, to }));

/** Empty when no card can go to a foundation. @param {Rulebook} rulebook @param {Rules} rules @param {Layout} layout @returns {Action[]} */
export function autoMoveLine(rulebook, rules, layout) {
  const [move] = foundationMoves(rulebook, layout.piles);
  return move ? [move, ...autoMoveLine(rulebook, rules, after(layout, move, rules))] : [];
}

/** Empty unless every column is face up, and Auto-Moves and draws alone win. @param {Rulebook} rulebook @param {Rules} rules @param {Layout} start */
export function finishLine(rulebook, rules, start) {
  if (COLUMNS.some((pile) => start.piles[pile][0] === null)) return [];
  const [line, seen] = [/** @type {Action[]} */ ([]), new Set()];
  for (let layout = start; !isWon(layout.piles); ) {
    const [step = DRAW] = foundationMoves(rulebook, layout.piles);
    if (step === DRAW) {
      const place = `${layout.piles.stock.length} ${layout.piles.waste.length}`;
      if (seen.has(place) || !allows(rulebook, rules, layout, DRAW)) return [];
      seen.add(place);
    }
    line.push(step);
    layout = after(layout, step, rules);
  }
  return line;
}

/** Whether sending this card to its foundation can never cost the game. @param {Rules} rules @param {Piles} piles @param {string} card */
export function isSafe(rules, piles, card) {
  // In draw 3, taking a card from the waste changes which cards the later passes turn up.
  if (rules.draw === 3 && card === piles.waste.at(-1)) return false;
  /** @param {string} suit */
  const height = (suit) => FOUNDATIONS.map((pile) => piles[pile]).find(([ace]) => ace?.[1] === suit)?.length ?? 0;
  /** @param {string} suit */
  const lag = (suit) => ("DH".includes(suit) === "DH".includes(card[1]) ? 3 : 2);
  return [..."CDHS"].every((suit) => suit === card[1] || height(suit) >= rankOf(card) - lag(suit));
}
