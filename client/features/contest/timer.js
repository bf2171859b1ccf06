import { every } from "../../browser/timers.js";
import { duration } from "../../game/words.js";
import { h, setText } from "../../ui/dom.js";

const HURRY_SECONDS = 30;

/**
 * Calls `show` whenever the whole seconds until a moment change. `moment` is a function, since its estimate may change.
 * @param {() => number} moment @param {(seconds: number) => void} show @param {AbortSignal} signal
 */
export function countDown(moment, show, signal) {
  let shown = NaN;
  const tick = () => {
    const seconds = Math.max(0, Math.ceil((moment() - Date.now()) / 1000));
    if (seconds !== shown) show(seconds);
    shown = seconds;
  };
  every(100, tick, signal);
  tick();
}

/** When a game's time is up, on the server's clock. @param {{played_at: number, elapsed_ms: number}} game @param {number} limitMs */
export const endOf = ({ played_at, elapsed_ms }, limitMs) => played_at - elapsed_ms + limitMs;

/** @param {() => number} endsAt On this device's clock. @param {number} limitMs @param {AbortSignal} signal */
export function timeLeft(endsAt, limitMs, signal) {
  const element = h("span", { class: "time-left", role: "timer", "data-figure": "left" });
  /** @param {number} seconds */
  const show = (seconds) => {
    setText(element, duration(Math.min(seconds * 1000, limitMs)));
    element.classList.toggle("hurry", seconds <= HURRY_SECONDS);
  };
  countDown(endsAt, show, signal);
  return element;
}
