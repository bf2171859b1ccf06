import { connection } from "../../browser/server.js";
import { Emitter } from "../../net/emitter.js";
import { showRefusal } from "../../ui/toast.js";

const STATES = ["lobby", "countdown", "running", "over"];
/** No message is this late. If the end has moved by more, the server has given time back after an outage. */
const GIVEN_BACK_MS = 5000;

/**
 * A race, a duel or a tournament as the server last described it. Its owner passes the server's pushes to `take`, or
 * calls `refresh` if a push says only that something has changed.
 * @template {{state: string, starts_in_ms?: number | null, ends_in_ms?: number | null}} View
 */
export class Feed {
  /** When the start signal and the time limit come, on this device's clock. */
  startsAt = Infinity;
  endsAt = Infinity;
  view = /** @type {View} */ ({});
  #events = /** @type {Emitter<{change: void}>} */ (new Emitter());
  #reading = false;
  #stale = false;

  /** @param {() => Promise<View>} read Opens the thing on the server, which starts its pushes. @param {AbortSignal} signal */
  constructor(read, signal) {
    this.read = read;
    connection.on("reconnect", () => this.refresh(), signal);
  }

  /** Calls the listener now, and after each change. @param {(view: View) => void} listener @param {AbortSignal} signal */
  follow(listener, signal) {
    this.#events.on("change", () => listener(this.view), signal);
    listener(this.view);
  }

  /** Reads the thing again. However often this is called during a reading, only one more follows. */
  async refresh() {
    this.#stale = true;
    if (this.#reading) return;
    this.#reading = true;
    while (this.#stale) {
      this.#stale = false;
      await this.read().then((view) => this.take(view), showRefusal);
    }
    this.#reading = false;
  }

  /** @param {View} view */
  take(view) {
    // A push can overtake a reply, which is then out of date.
    if (STATES.indexOf(view.state) < STATES.indexOf(this.view.state)) return;
    this.view = view;
    // A message can only be late, so the earliest estimate is the best.
    this.startsAt = Math.min(this.startsAt, Date.now() + (view.starts_in_ms ?? Infinity));
    const endsAt = typeof view.ends_in_ms === "number" ? Date.now() + view.ends_in_ms : this.endsAt;
    if (endsAt < this.endsAt || endsAt > this.endsAt + GIVEN_BACK_MS) this.endsAt = endsAt;
    this.#events.emit("change");
  }
}
