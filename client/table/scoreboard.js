/** @import { View } from "../protocol.js" */
import { onSettings, settings } from "../settings.js";
import { recall, remember } from "../storage.js";
import { figures } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { duration, signed } from "../words.js";

/** The server counts no more than this between two events, except in a race. */
const LONGEST_GAP_MS = 5 * 60_000;

/** @param {View} view */
const stamp = ({ game, version }) => `${game}@${version}`;

/** Score, moves and time. While a live game's clock runs, the time counts on from the last view. */
export class Scoreboard {
  #score = h("span", { "data-figure": "score" });
  #moves = h("span", { "data-figure": "moves" });
  #time = h("span", { "data-figure": "time" });
  element = figures({ Score: this.#score, Moves: this.#moves, Time: this.#time });
  /** @type {View | null} */
  #view = null;
  /** When this browser first saw that view, as a date. */
  #since = 0;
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
    // A view's time is that of its last event, so without this a reload would set the clock back.
    const noteClock = () => live && this.#view && remember("clock", { [stamp(this.#view)]: this.#since });
    addEventListener("pagehide", noteClock, { signal });
    signal.addEventListener("abort", () => {
      noteClock();
      clearTimeout(this.#timer);
    });
  }

  /** @param {View} view */
  show(view) {
    if (view === this.#view) return;
    const noted = this.#view ? null : /** @type {Record<string, number> | null} */ (recall("clock"));
    this.#since = noted?.[stamp(view)] ?? Date.now();
    this.#view = view;
    setText(this.#score, signed(view.score));
    setText(this.#moves, String(view.moves));
    this.#tick(view);
  }

  /** The time on the clock now, in milliseconds. */
  get elapsed() {
    const view = this.#view;
    if (!view || !this.live || !view.clock_running) return view?.elapsed_ms ?? 0;
    return view.elapsed_ms + Math.min(Math.max(0, Date.now() - this.#since), view.race ? Infinity : LONGEST_GAP_MS);
  }

  /** @param {View} view */
  #tick(view) {
    clearTimeout(this.#timer);
    const running = this.live && view.clock_running;
    const { elapsed } = this;
    // New text costs a layout, which can wait until a dragged card is put down.
    if (!document.querySelector(".card.held")) setText(this.#time, duration(elapsed));
    if (running) this.#timer = setTimeout(() => this.#tick(view), Math.max(100, 1000 - (elapsed % 1000)));
  }
}
