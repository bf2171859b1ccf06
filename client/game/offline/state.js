// An offline game as its actions leave it, and its view. The forecast moves the cards; this adds undo, redo, the score
// and the clock. The server judges every action again, and tests/client/test_offline_rules.py holds the two equal.

/** @import { Action, HighPoint, Rules, View } from "../../net/messages.js" */
/** @import { Layout } from "../forecast.js" */
/** @import { Rulebook } from "../rulebook.js" */
/** @import { OfflineAct } from "./shelf.js" */
import { after, allows, movesIn } from "../forecast.js";
import { boardOf, COLUMNS, faceDown, homeCards, undealt } from "../piles.js";
import { isStuck } from "./dead-ends.js";
import { pointsFor, recycleCost, scoreOf } from "./scoring.js";
import { autoMoveLine, finishLine, foundationMoves, isSafe } from "./shortcuts.js";

/** @typedef {{layout: Layout, points: number, moves: number}} Turn A position, and how many moves its action made. */
/**
 * @typedef {object} State
 * @property {string} deal
 * @property {Rules} rules
 * @property {number} version
 * @property {number} ms When the last action was made, since the deal.
 * @property {number} attempt
 * @property {View["status"]} status
 * @property {boolean} away Whether it is paused because its player left.
 * @property {Turn[]} line The attempt without what was undone, from its opening.
 * @property {Turn[]} undone The next to be redone is the last.
 * @property {number} moves
 * @property {number} undos
 * @property {number} elapsed
 * @property {HighPoint} high
 * @property {(string | null)[]} takenBack Cards that have left a foundation, which automatic play leaves alone.
 */

/** @type {Action["do"][]} */
const VERBS = ["draw", "auto_move", "finish", "undo", "redo", "pause", "resume", "restart", "resign"];

/** @param {{deal: string, cards: string, rules: Rules}} dealt @returns {State} */
export function opening({ deal, cards, rules }) {
  const pack = [...(cards.match(/../g) ?? [])];
  const layout = /** @type {Layout} */ ({ piles: { ...undealt(), stock: faceDown(24) }, hidden: {}, pass: 1 });
  for (const [index, pile] of COLUMNS.entries()) {
    layout.hidden[pile] = pack.splice(0, index);
    layout.piles[pile] = [...faceDown(index), ...pack.splice(0, 1)];
  }
  layout.hidden.stock = pack;
  return { deal, rules, version: 1, ms: 0, attempt: 1, away: false, ...freshAttempt({ layout, points: 0, moves: 0 }) };
}

/** @param {Turn} first */
const freshAttempt = (first) => ({
  status: /** @type {const} */ ("playing"),
  line: [first],
  undone: [],
  moves: 0,
  undos: 0,
  elapsed: 0,
  high: { foundation_cards: 0, elapsed_ms: 0, moves: 0, score: 0 },
  takenBack: [],
});

/** @param {State} state */
const turnIn = ({ line }) => line[line.length - 1];

/** @param {State} state */
export const clockRuns = ({ status, moves }) => status === "playing" && moves > 0;

/** The game after one more action, or null if that is not legal. @param {Rulebook} rulebook @param {State} last @param {OfflineAct} act @returns {State | null} */
export function played(rulebook, last, { ms, action, away = false }) {
  if (!isLegal(rulebook, last, action)) return null;
  const elapsed = last.elapsed + (clockRuns(last) ? Math.min(ms - last.ms, rulebook.longest_gap_ms) : 0);
  const state = { ...last, version: last.version + 1, ms, elapsed, away };
  const { line, undone } = state;
  switch (action.do) {
    case "pause":
      return { ...state, status: "paused" };
    case "resume":
      return { ...state, status: "playing" };
    case "resign":
      return { ...state, status: "resigned" };
    case "restart":
      return { ...state, attempt: state.attempt + 1, ...freshAttempt(line[0]) };
    case "undo":
      return { ...onLine(state, line.slice(0, -1)), undone: [...undone, turnIn(state)], undos: state.undos + 1 };
    case "redo":
      return { ...advanced(state, undone[undone.length - 1]), undone: undone.slice(0, -1) };
    default:
      return { ...advanced(state, turnAfter(rulebook, state, action)), undone: [] };
  }
}

/** @param {Rulebook} rulebook @param {State} state @param {Action} action */
function isLegal(rulebook, state, action) {
  const { status, rules, version } = state;
  const isOver = status !== "playing" && status !== "paused";
  if (action.do === "resign") return !isOver;
  if (version >= rulebook.most_events) return false;
  if (action.do === "restart") return true;
  if (status !== "playing" || action.do === "resume") return status === "paused" && action.do === "resume";
  if (action.do === "pause") return true;
  if (action.do === "undo") return state.line.length > 1;
  if (action.do === "redo") return state.undone.length > 0;
  const { layout } = turnIn(state);
  if (action.do === "auto_move") return foundationMoves(rulebook, layout.piles).length > 0;
  if (action.do === "finish") return finishLine(rulebook, rules, layout).length > 0;
  return allows(rulebook, rules, layout, action);
}

/** @param {Rulebook} rulebook @param {Rules} rules @param {Layout} layout @param {Action} action */
function stepsOf(rulebook, rules, layout, action) {
  if (action.do === "auto_move") return autoMoveLine(rulebook, rules, layout);
  return action.do === "finish" ? finishLine(rulebook, rules, layout) : [action];
}

/** @param {Rulebook} rulebook @param {State} state @param {Action} action @returns {Turn} */
function turnAfter(rulebook, state, action) {
  let { layout, points } = turnIn(state);
  const steps = stepsOf(rulebook, state.rules, layout, action);
  for (const step of steps) {
    // Finish recycles for free, so that the convenience is never a trap.
    if (action.do !== "finish" || step.card) points = Math.max(0, points + pointsFor(state.rules, layout, step));
    layout = after(layout, step, state.rules);
  }
  return { layout, points, moves: steps.length };
}

/** @param {State} state @param {Turn} turn @returns {State} */
function advanced(state, turn) {
  const [moves, cards] = [state.moves + turn.moves, homeCards(turn.layout.piles).length];
  const point = { foundation_cards: cards, elapsed_ms: state.elapsed, moves, score: turn.points };
  const high = cards > state.high.foundation_cards ? point : state.high;
  return { ...onLine(state, [...state.line, turn]), moves, high, status: cards === 52 ? "won" : "playing" };
}

/** Notes the cards that leave a foundation as the line changes. @param {State} state @param {Turn[]} line @returns {State} */
function onLine(state, line) {
  const home = homeCards(line[line.length - 1].layout.piles);
  const left = homeCards(turnIn(state).layout.piles).filter((card) => !home.includes(card));
  return { ...state, line, takenBack: [...state.takenBack, ...left] };
}

/** The view that the server would send, but without hints. @param {Rulebook} rulebook @param {State} state @param {number} playedAt @returns {View} */
export function viewOf(rulebook, state, playedAt) {
  const { deal, rules, version, attempt, status, moves, undos, elapsed, away, high } = state;
  const { layout, points } = turnIn(state);
  const { piles, pass } = layout;
  const movable = status === "playing" && version < rulebook.most_events;
  // Automatic play never fights the player: it rests after an undo, and leaves a card that was taken back.
  const homeward = movable && !state.undone.length ? foundationMoves(rulebook, piles) : [];
  const safe = homeward.map(({ card = "" }) => card).filter((card) => isSafe(rules, piles, card));
  return {
    ...{ type: "game", game: deal, deal, rules, version, attempt, status, moves, undos, pass, away, high },
    ...{ hints: 0, ranked: false, practice: false, race: null },
    stuck: status === "playing" && isStuck(rulebook, rules, layout),
    score: scoreOf(rulebook, rules, { cardsHome: homeCards(piles).length, points, elapsed }),
    elapsed_ms: elapsed,
    clock_running: clockRuns(state),
    played_at: playedAt,
    board: status === "paused" ? null : boardOf(piles),
    legal: {
      moves: movable ? movesIn(rulebook, piles) : {},
      actions: VERBS.filter((verb) => isLegal(rulebook, state, { do: verb })),
    },
    safe: safe.filter((card) => !state.takenBack.includes(card)),
    recycle_cost: rules.scoring === "vegas" ? 0 : recycleCost(rules, pass),
  };
}
