// A try at an exercise. No hidden card is ever turned, so the page can move the cards by itself.

/** @import { Piles } from "../../game/piles.js" */
/** @import { Rulebook } from "../../game/rulebook.js" */
/** @import { Intent } from "../../game/session.js" */
/** @import { Action, Exercise, View } from "../../net/messages.js" */

import { forecast, targetsOf } from "../../game/forecast.js";
import { COLUMNS, faceDown, pilesOf } from "../../game/piles.js";
import { Emitter } from "../../net/emitter.js";

/**
 * @typedef {object} TrialEvents
 * @property {void} change
 * @property {Action} played The player has made a step.
 * @property {string} refused This card cannot go where it was put.
 * @property {void} overtaken The cards have gone back to the start.
 */

/**
 * A trial stands in for a game's session, so that the table's input works on it unchanged.
 * @extends {Emitter<TrialEvents>}
 */
export class Trial extends Emitter {
  /** @type {Action[]} */
  line = [];
  /** Whether input is ignored, as after a verdict. */
  closed = false;
  settled = true;
  /** The waste and then the stock, in draw order. Null is a card that has not been seen. @type {(string | null)[]} */
  talon = [];
  /** @type {Piles} */
  piles = {};
  #pass = 1;
  #rulebook;

  /** @param {Exercise} exercise @param {Rulebook} rulebook */
  constructor(exercise, rulebook) {
    super();
    this.exercise = exercise;
    this.#rulebook = rulebook;
    this.reset();
  }

  reset() {
    const { board, stock, pass } = this.exercise;
    this.piles = pilesOf(board);
    this.talon = [...board.waste, ...stock];
    this.#pass = pass;
    this.line = [];
    this.closed = false;
    this.emit("overtaken");
    this.emit("change");
  }

  /** What the table and its input read of a view. */
  get view() {
    const { rules, board } = this.exercise;
    return /** @type {View} */ ({ game: "", moves: 1, status: "playing", rules, board, pass: this.#pass });
  }

  /** Whether the last step would have shown a new card, which ends a try. */
  get isAtNewCard() {
    return this.piles.waste.includes(null) || COLUMNS.some((pile) => this.piles[pile].at(-1) === null);
  }

  /** The places in `talon` that draws alone bring to the top of the waste. */
  get withinReach() {
    const { draw, passes } = this.exercise.rules;
    const { length } = this.talon;
    const starts = this.#pass === passes ? [this.piles.waste.length] : [this.piles.waste.length, 0];
    const places = new Set([length - 1]);
    for (const start of starts) for (let turned = start; turned < length; turned += draw) places.add(turned - 1);
    places.delete(-1);
    return places;
  }

  /** @param {string} card */
  targets(card) {
    return this.closed || this.isAtNewCard ? [] : targetsOf(this.#rulebook, this.piles, card);
  }

  /** @param {Intent} intent */
  play({ do: verb, card, choices }) {
    if (this.closed || this.isAtNewCard) return;
    const to = card && choices?.find((pile) => this.targets(card).includes(pile));
    if (card && !to) return this.emit("refused", card);
    const action = card ? { do: verb, card, to } : { do: verb };
    if (this.step(action)) this.emit("played", action);
  }

  /** Makes a step, if it is legal. @param {Action} action */
  step(action) {
    const position = {
      piles: this.piles,
      hidden: {},
      pass: this.#pass,
      paused: false,
      turnedCardsStay: false,
      before: null,
    };
    const next = forecast(this.#rulebook, this.exercise.rules, position, action);
    if (!next?.piles) return false;
    const turned = next.piles.waste.length;
    this.talon = this.talon.filter((card) => card !== action.card);
    this.piles = { ...next.piles, waste: this.talon.slice(0, turned), stock: faceDown(this.talon.length - turned) };
    this.#pass = next.pass;
    this.line = [...this.line, action];
    this.emit("change");
    return true;
  }
}

/** Whether two lines move the same cards in the same order. @param {Action[]} one @param {Action[]} other */
export function isSameLine(one, other) {
  const [first, second] = [one, other].map((line) => line.flatMap(({ card }) => card ?? []).join());
  return first === second;
}
