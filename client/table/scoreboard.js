/** @import { View } from "../protocol.js" */
import { onSettings, settings } from "../settings.js";
import { figures } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { duration, signed } from "../words.js";

/** The server counts no more than this between two events, except in a race. */
const LONGEST_GAP_MS = 5 * 60_000;

/** Score, moves and time. While a live game's clock runs, the time counts on from the last view. */
export class Scoreboard {
  #score = h("span", { "data-figure": "score" });
  #moves = h("span", { "data-figure": "moves" });
  #time = h("span", { "data-figure": "time" });
  element = figures({ Score: this.#score, Moves: this.#moves, Time: this.#time });
  /** @type {View | null} */
  #view = null;
  #timer = 0;

  /** @param {AbortSignal} signal */
  constructor(signal, { live = true } = {}) {
    this.live = live;
    this.element.classList.add("scoreboard");
    const hideUnwanted = () => {
      this.#score.closest("div")?.toggleAttribute("hidden", !settings.showScore);
      this.#time.closest("div")?.toggleAttribute("hidden", !settings.showTime);
    };
    hideUnwanted();
    onSettings(hideUnwanted, signal);
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** @param {View} view */
  show(view) {
    if (view === this.#view) return;
    this.#view = view;
    setText(this.#score, signed(view.score));
    setText(this.#moves, String(view.moves));
    this.#tick(view, performance.now());
  }

  /** @param {View} view @param {number} since */
  #tick(view, since) {
    clearTimeout(this.#timer);
    const running = this.live && view.clock_running;
    const gap = running ? Math.min(performance.now() - since, view.race ? Infinity : LONGEST_GAP_MS) : 0;
    const elapsed = view.elapsed_ms + gap;
    // New text costs a layout, which can wait until a dragged card is put down.
    if (!document.querySelector(".card.held")) setText(this.#time, duration(elapsed));
    if (running) this.#timer = setTimeout(() => this.#tick(view, since), Math.max(100, 1000 - (elapsed % 1000)));
  }
}
