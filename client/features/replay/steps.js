// The lines of play that a replay can show, each a list of steps from its opening position.

import { connection } from "../../browser/server.js";
import { pileHolding, pilesOf } from "../../game/piles.js";
import { hasEnded } from "../../game/views.js";
import { targetName } from "../../game/words.js";
import { cardName } from "../../locales/cards.js";
/** @import { Action, Replay, ReplayStep, Review } from "../../net/messages.js" */
import { rich, t, tn } from "../../locales/text.js";
import { h } from "../../ui/dom.js";
import { suitSign } from "../../ui/summaries.js";

/** @type {Record<string, string>} */
const PLAIN = { undo: t("Undo"), redo: t("Redo"), finish: t("Finish"), resign: t("Gave up") };

/** An attempt as it was played, without its pauses. A step that has no action was made by the server. @param {string} game @param {number} attempt */
export async function stepsPlayed(game, attempt) {
  /** @type {ReplayStep[]} */
  const steps = [];
  for (let /** @type {number | null} */ after = 0; after !== null; ) {
    /** @type {Replay} */
    const page = await connection.request("replay", { game, attempt, after });
    steps.push(...page.steps);
    after = page.next;
  }
  return steps.filter(({ action, view }, index) =>
    action
      ? !["pause", "resume"].includes(action.do)
      : !hasEnded(view) || view.status !== steps[index - 1]?.view.status,
  );
}

/** @param {ReplayStep[]} steps */
export const withoutUndos = (steps) => steps.filter(({ final, view }) => final || hasEnded(view));

/** A review's win, from the step where it branches off. The solver keeps no score or time. @param {ReplayStep} start @param {Review} review */
export function winningSteps(start, { retry_line, retry_boards }) {
  const steps = [start];
  retry_line.forEach((action, index) => {
    const [{ view }, board] = [steps[index], retry_boards[index + 1]];
    const pass = view.pass + Number(action.do === "draw" && !view.board?.stock);
    const status = index === retry_line.length - 1 ? "won" : "playing";
    steps.push({ ...start, action, final: true, view: { ...view, board, pass, status, moves: view.moves + 1 } });
  });
  return steps;
}

/** A step's action, with the very pile that a moved card went to. @param {ReplayStep} step @returns {Action | null} */
export const actionOf = ({ action, view: { board } }) =>
  action?.card && board ? { ...action, to: pileHolding(pilesOf(board), action.card) } : action;

/** A key that is the same for equal positions, whichever foundation holds which suit. @param {ReplayStep} step */
export const positionOf = ({ view: { board, pass, rules } }) =>
  JSON.stringify([board?.waste, board?.stock, board?.tableau, rules.passes && pass]);

/** "10♥". @param {string} card */
export const cardSign = (card) =>
  h(
    "b",
    { class: "DH".includes(card[1]) && "red", role: "img", "aria-label": cardName(card) },
    card[0].replace("T", "10"),
    suitSign(card),
  );

/**
 * What a step did, in a few words.
 * @template Name
 * @param {ReplayStep[]} steps @param {number} index @param {(card: string) => Name} name @returns {(Name | string)[]}
 */
function phrase(steps, index, name) {
  const { action, view } = steps[index];
  if (!index)
    return [
      view.moves ? t("After move {moves}", { moves: view.moves }) : view.practice ? t("The start") : t("The deal"),
    ];
  if (!action) return [hasEnded(view) ? t("Time ran out") : t("Time given back after an outage")];
  if (action.card && action.to)
    return rich("{card} to {pile}", { card: name(action.card), pile: targetName(action.to) });
  if (action.do === "auto_move")
    return [tn("Auto-Move, {count} card", "Auto-Move, {count} cards", view.moves - steps[index - 1].view.moves)];
  if (action.do === "hint") return [action.fair ? t("Hint") : t("Peek")];
  if (action.do !== "draw") return [PLAIN[action.do] ?? action.do];
  const top = view.board?.waste.at(-1);
  return top ? rich("Draw {card}", { card: name(top) }) : [t("Recycle the waste")];
}

/** @param {ReplayStep[]} steps @param {number} index */
export const written = (steps, index) => phrase(steps, index, cardSign);

/** @param {ReplayStep[]} steps @param {number} index */
export const spoken = (steps, index) => phrase(steps, index, cardName).join("");

/** The number of the move that a step made, if it made one. @param {ReplayStep[]} steps @param {number} index */
export const moveNumber = (steps, index) =>
  index && steps[index].view.moves > steps[index - 1].view.moves ? steps[index].view.moves : null;
