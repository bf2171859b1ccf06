/** @import { GameInfo, ReplayStep, Review } from "../../../net/messages.js" */
/** @import { Judgement } from "../playback.js" */

import { connection } from "../../../browser/server.js";
import { percent } from "../../../game/words.js";
import { sentences, t } from "../../../locales/text.js";
import { requestId } from "../../../net/connection.js";
import { refusedAs } from "../../../net/refusal.js";
import { actions, button } from "../../../ui/controls.js";
import { h } from "../../../ui/dom.js";
import { announce } from "../../../ui/toast.js";
import { contestOf } from "../played-for.js";
import { positionOf } from "../steps.js";
import { stripe, VERDICTS } from "../timeline.js";
import { markSign } from "./decisions.js";
import { findings } from "./findings.js";
import { faults, MARKS, marked } from "./marks.js";

const WEIGHTED = t("The more of your chance a move lost, the more it counts.");
const MISSED_WAY = t("You stopped with no obvious move left, but there was still a way on. That lowers your accuracy.");
const GUARDED = t("The solver's verdict and the log open once you win today's deal, or its day is over worldwide.");
const WEAKER = t("This server runs a lighter engine, so its chances and marks are rougher.");

/**
 * Returns a function that finds the value for a step. A position that was undone has one only if the final line passed through it too.
 * @template Value @param {[number, Value][]} values @param {ReplayStep[]} steps
 */
function lookUp(values, steps) {
  const byVersion = new Map(values);
  const judged = steps.filter(({ view }) => byVersion.has(view.version));
  const byPosition = new Map(judged.map((step) => [positionOf(step), byVersion.get(step.view.version)]));
  return (/** @type {ReplayStep} */ step) => byVersion.get(step.view.version) ?? byPosition.get(positionOf(step));
}

/** @param {Review} review @param {ReplayStep[]} steps @returns {Judgement} */
export function judgementOf({ timeline, chances, decisions, losing_version }, steps) {
  const verdictOf = lookUp(timeline, steps);
  return {
    verdictOf: (step) => verdictOf(step) ?? "unknown",
    chanceOf: lookUp(chances, steps),
    decisions,
    losing: losing_version,
  };
}

/** The accuracy, and a count of each mark, which is also the chart's key. @param {Review} review */
function tally({ accuracy, decisions }) {
  if (accuracy === null) return h("p", { class: "note" }, t("There was no real decision to mark."));
  const counts = /** @type {const} */ (["best", "slip", "mistake"]).map((mark) =>
    h("span", {}, markSign(mark), MARKS[mark].counted(marked(decisions, mark).length)),
  );
  return h("p", { class: "tally" }, h("strong", {}, t("Accuracy {percent}", { percent: percent(accuracy) })), counts);
}

/** The part of the panel that offers a review, waits for it, and tells what it found. */
export class ReviewBox {
  element = h("section", { class: "review", "aria-label": t("Review"), tabindex: -1 });

  /**
   * @param {ReplayStep[]} steps The attempt's. @param {GameInfo} info
   * @param {AbortSignal} signal
   * @param {{reviewed: (review: Review) => void, showWin: () => void}} replay
   */
  constructor(steps, info, signal, replay) {
    const { game, attempt } = steps[0].view;
    this.attempt = { game, attempt };
    this.steps = steps;
    // A contest can be won short of 52 cards, and its winner is not told of a move that "lost it".
    this.won = steps.at(-1)?.view.status === "won" || contestOf(info, attempt)?.outcome === "won";
    this.guarded = info.guarded;
    this.signal = signal;
    this.replay = replay;
    this.#offer("");
  }

  async start() {
    const id = requestId();
    const waiting = new AbortController();
    const cancel = () => connection.tell("cancel", { request: id });
    const progress = h("progress", { "aria-label": t("Review's progress") });
    /** @param {{game: string, attempt: number, fraction: number}} push */
    const advance = ({ game, attempt, fraction }) => {
      if (game === this.attempt.game && attempt === this.attempt.attempt) progress.value = fraction;
    };
    connection.on("review_progress", advance, waiting.signal);
    this.signal.addEventListener("abort", cancel, { signal: waiting.signal });
    const title = this.won || this.guarded ? t("Weighing your moves…") : t("Looking for the losing move…");
    this.#become("working", h("h2", {}, title), progress, button(t("Cancel"), cancel));
    try {
      const review = await connection.request("review", this.attempt, { id, patient: false });
      this.#tell(review);
    } catch (error) {
      this.#offer(refusedAs(error, "cancelled") ? "" : /** @type {Error} */ (error).message);
    } finally {
      waiting.abort();
    }
  }

  /** @param {string} state @param {Node[]} content */
  #become(state, ...content) {
    if (this.element.contains(document.activeElement)) this.element.focus({ preventScroll: true });
    this.element.dataset.state = state;
    this.element.replaceChildren(...content);
  }

  /** @param {string} problem */
  #offer(problem) {
    const purpose =
      this.won || this.guarded
        ? t("Marks your decisions.")
        : t("Finds the move that lost it, and marks your decisions.");
    this.#become(
      "offered",
      button(t("Review this attempt"), () => this.start(), { kind: "primary", icon: "review" }),
      h("p", { class: "note" }, sentences(purpose, t("Later results on this deal count as assisted."))),
      ...(this.guarded ? [h("p", { class: "note" }, GUARDED)] : []),
      h("p", { class: "problem", role: "alert" }, problem),
    );
  }

  /** @param {Review} review */
  #tell(review) {
    const { headline, story } = findings(review, this.steps);
    const key = Object.entries(VERDICTS).map(([verdict, name]) => h("li", {}, stripe(verdict), name));
    const solver = [
      h("p", { class: "note" }, t("The solver sees the hidden cards. Chances and marks go only by what you had seen.")),
      h("ul", { class: "verdict-key", "aria-label": t("The timeline's key") }, key),
    ];
    this.#become(
      "done",
      h("h2", {}, headline),
      h("p", {}, story),
      actions(review.retry_line.length > 0 && button(t("Show the win"), this.replay.showWin)),
      tally(review),
      ...(faults(review.decisions) ? [h("p", { class: "note" }, WEIGHTED)] : []),
      ...(review.missed_way ? [h("p", { class: "note" }, MISSED_WAY)] : []),
      ...(review.guarded ? [h("p", { class: "note" }, GUARDED)] : solver),
      ...(review.full_strength ? [] : [h("p", { class: "note" }, WEAKER)]),
    );
    announce(
      sentences(
        `${headline}.`,
        story,
        review.accuracy !== null && `${t("Accuracy {percent}", { percent: percent(review.accuracy) })}.`,
      ),
    );
    this.replay.reviewed(review);
  }
}
