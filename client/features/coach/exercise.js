// The table on which a Retry or a lesson is played. It sets a task, has each step judged, and shows the answer.

/** @import { Action, Exercise, Verdict } from "../../net/messages.js" */
/** @import { Child } from "../../ui/dom.js" */

import { rulebook } from "../../browser/server.js";
import { percent } from "../../game/words.js";
import { theCard } from "../../locales/cards.js";
import { t } from "../../locales/text.js";
import { markHint } from "../../table/hint-marks.js";
import { Table } from "../../table/table.js";
import { actions, button, iconLink } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { showRefusal, toast } from "../../ui/toast.js";
import { Cursor } from "../play/input/cursor.js";
import { Hand } from "../play/input/hand.js";
import { Pointer } from "../play/input/pointer.js";
import { sound } from "../play/sounds.js";
import { withSigns } from "../replay/review/why.js";
import { stockOrder } from "./stock-order.js";
import { isSameLine, Trial } from "./trial.js";

stylesheet("/features/coach/exercise.css");

const [DRAW_MS, MOVE_MS] = [280, 800];

/**
 * @typedef {object} Task
 * @property {Exercise} exercise
 * @property {string} title
 * @property {string} count Such as "2 of 3".
 * @property {{label: string, path: string}} exit
 * @property {string} headline
 * @property {Child[]} brief
 * @property {boolean} [marksPlayed] Whether the move to do better than is marked on the table.
 * @property {(line: Action[]) => Promise<Verdict>} judge An empty line says that the player has asked for the answer.
 * @property {string} onward The label of the button that ends the exercise.
 */

/** Resolves when the player goes on. @param {HTMLElement} main @param {Task} task @param {AbortSignal} screenSignal */
export async function playExercise(main, task, screenSignal) {
  const done = new AbortController();
  screenSignal.addEventListener("abort", () => done.abort(), { signal: done.signal });
  await new Promise((onward) => new ExerciseTable(main, task, () => onward(null), done.signal));
  done.abort();
}

class ExerciseTable {
  #words = h("div", { class: "exercise-words", role: "status" });
  #buttons = actions();
  #timer = 0;
  #asking = false;

  /** @param {HTMLElement} main @param {Task} task @param {() => void} onward @param {AbortSignal} signal */
  constructor(main, task, onward, signal) {
    this.task = task;
    this.onward = onward;
    this.trial = new Trial(task.exercise, rulebook);
    const felt = h("div", { class: "felt" });
    const order = h("figure", { class: "stock-order", hidden: !this.trial.talon.some(Boolean) });
    const exit = iconLink(task.exit.label, "close", task.exit.path);
    const heading = h("header", {}, h("h1", {}, task.title), h("span", {}, task.count), exit);
    this.panel = h("section", { class: "exercise-panel", tabindex: -1 }, heading, this.#words, this.#buttons);
    this.element = h("div", { class: "exercise" }, felt, order, this.panel);
    main.replaceChildren(this.element);

    const { trial } = this;
    const table = new Table(felt, signal, { playable: true, inHand: false });
    const hand = new Hand(table, trial);
    new Pointer(hand, signal);
    const cursor = new Cursor(hand, signal);
    const render = () => {
      const focused = felt.contains(document.activeElement);
      table.show(trial.view, trial.piles);
      hand.refresh();
      markHint(table, task.marksPlayed && !trial.line.length && !trial.closed ? task.exercise.played[0] : null);
      cursor.refresh(focused);
      order.replaceChildren(...stockOrder(trial));
    };
    trial.on("change", render, signal);
    trial.on("played", (action) => this.#played(action), signal);
    trial.on("refused", (card) => toast(t("The {card} cannot go there.", { card: theCard(card) })), signal);
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
    this.#start();
  }

  #start() {
    clearTimeout(this.#timer);
    this.trial.reset();
    this.#say("task", this.task.headline, this.task.brief);
  }

  /** @param {Action} action */
  #played(action) {
    sound(action.card ? "card" : "draw");
    if (this.element.dataset.state === "task") this.#say("playing", this.task.headline, this.task.brief);
    this.#ask();
  }

  /** One line is judged at a time. If the player has played on meanwhile, the longer line goes next. */
  async #ask() {
    if (this.#asking) return;
    const { trial } = this;
    const { line } = trial;
    this.#asking = true;
    const verdict = await this.task.judge(line).catch(showRefusal);
    this.#asking = false;
    if (trial.closed || !trial.line.length || !verdict) return;
    const isStillPlayed = line.every((step, at) => step === trial.line[at]);
    if (isStillPlayed && verdict.outcome !== "going") this.#conclude(line, verdict);
    else if (line !== trial.line) this.#ask();
    else if (line.some(({ card }) => card))
      this.#say("playing", t("Good so far"), [t("Play on, until a new card would show.")]);
  }

  /** @param {Action[]} line @param {Verdict} verdict */
  #conclude(line, { outcome, loss, cost }) {
    const { trial } = this;
    if (line !== trial.line) {
      trial.reset();
      for (const step of line) trial.step(step);
    }
    trial.closed = true;
    sound(outcome === "good" ? "foundation" : "refusal");
    const { why } = trial.exercise;
    if (outcome === "worse") this.#say("worse", t("That costs {percent}", { percent: percent(loss) }), withSigns(cost));
    else if (isSameLine(line, why.line)) this.#say("good", t("Good. That is the better line."), withSigns(why.keeps));
    else this.#say("good", t("Good"), [t("The engine chose another way, but yours keeps your chances too.")]);
  }

  #showAnswer() {
    const { trial } = this;
    const { why } = trial.exercise;
    clearTimeout(this.#timer);
    this.task.judge([]).catch(showRefusal);
    trial.reset();
    trial.closed = true;
    trial.emit("change");
    const playFrom = (/** @type {number} */ at) => {
      if (at === why.line.length) return;
      const step = () => trial.step(why.line[at]) && playFrom(at + 1);
      this.#timer = setTimeout(step, why.line[at].card || !at ? MOVE_MS : DRAW_MS);
    };
    playFrom(0);
    this.#say(
      "shown",
      t("The better line"),
      this.task.marksPlayed ? withSigns(why.cost, why.keeps) : withSigns(why.keeps),
    );
  }

  /** @param {"task" | "playing" | "worse" | "good" | "shown"} state @param {string} headline @param {Child[]} text */
  #say(state, headline, text) {
    this.#words.replaceChildren(h("h2", {}, headline), h("p", {}, text));
    if (state === this.element.dataset.state) return;
    this.element.dataset.state = state;
    const start = () => this.#start();
    const show = button(t("Show me"), () => this.#showAnswer());
    const onward = button(this.task.onward, this.onward, { kind: "primary" });
    const choices = {
      task: [show, button(t("Skip"), this.onward, { kind: "quiet" })],
      playing: [show, button(t("Start over"), start)],
      worse: [show, button(t("Try again"), start, { kind: "primary" })],
      good: [show, onward],
      shown: [button(t("Try it"), start), onward],
    }[state];
    const hadFocus = this.#buttons.contains(document.activeElement);
    this.#buttons.replaceChildren(...choices);
    if (hadFocus) this.panel.focus({ preventScroll: true });
  }
}
