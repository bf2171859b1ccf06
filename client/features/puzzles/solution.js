// A solution as a few slides: the start with its idea, and then each move of a card with its reason.

/** @import { Action, BoardView, PuzzleView } from "../../net/messages.js" */
import { numeral, t } from "../../locales/text.js";
import { ideaOf, moveWords, reasonWords, themeNames } from "./words.js";

/** @typedef {{headline: string, detail: string, before: BoardView, after: BoardView, move?: Action}} Slide */

const LOOK_MS = 900;
const READ_MS = 3200;

/** @param {PuzzleView} puzzle One that has ended. @returns {Slide[]} */
export function slidesOf({ board, solution, debrief }) {
  if (!solution || !debrief) return [];
  const boards = [board, ...debrief.boards];
  const moves = solution.flatMap((move, at) => (move.do === "move" ? [{ move, at }] : []));
  return [
    { headline: themeNames(debrief.themes), detail: ideaOf(debrief), before: board, after: board },
    ...moves.map(({ move, at }, index) => {
      const text = moveWords(move, boards[at], solution[at - 1]?.do === "draw");
      // Translators: a numbered step of a puzzle's solution.
      const headline = t("{number}. {step}", { number: numeral(index + 1), step: text });
      return { headline, detail: reasonWords(debrief.reasons[index]), before: boards[at], after: boards[at + 1], move };
    }),
  ];
}

/** Plays the slides by itself, until the player steps through them. */
export class Solution {
  at = 0;
  /** Whether the slide's move has been made. Until then it is only marked. */
  moved = false;
  /** @type {number[]} */
  #timers = [];

  /** @param {Slide[]} slides @param {() => void} changed */
  constructor(slides, changed) {
    this.slides = slides;
    this.changed = changed;
  }

  get slide() {
    return this.slides[this.at];
  }

  /** @param {number} at */
  go(at, { onwards = false } = {}) {
    if (!this.slides[at]) return;
    this.stop();
    Object.assign(this, { at, moved: false });
    const move = () => {
      this.moved = true;
      this.changed();
    };
    this.#timers = [setTimeout(move, LOOK_MS)];
    if (onwards) this.#timers.push(setTimeout(() => this.go(at + 1, { onwards }), READ_MS));
    this.changed();
  }

  stop() {
    for (const timer of this.#timers) clearTimeout(timer);
  }
}
