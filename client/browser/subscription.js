/** @import { Pushes } from "../net/messages.js" */
import { Emitter } from "../net/emitter.js";
import { connection } from "./server.js";

const RETRY_MS = 10_000;

/**
 * Something that the server pushes for as long as the page is open. It is asked for again after every welcome.
 * @template {"inbox" | "presence"} Type
 */
export class Subscription {
  /** @type {Pushes[Type] | null} Null until the server has told this player. */
  view = null;
  #events = /** @type {Emitter<{change: void}>} */ (new Emitter());
  #asking = new AbortController();

  /** @param {Type} type Of both the request and the push. */
  constructor(type) {
    this.type = type;
    connection.on(type, (view) => {
      this.#asking.abort(); // A reply that a push has overtaken is out of date.
      this.#take(/** @type {Pushes[Type]} */ (view));
    });
    connection.on("online", () => this.#ask());
    connection.on("switch", () => this.#take(null));
    this.#ask();
  }

  /** Calls the listener now, and after each change. @param {() => void} listener @param {AbortSignal} [signal] */
  follow(listener, signal) {
    this.#events.on("change", listener, signal);
    listener();
  }

  /** Nobody is waiting for the answer, so a refusal is not shown. */
  #ask() {
    this.#asking.abort();
    if (!connection.online) return;
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    connection.request(/** @type {"inbox" | "presence"} */ (this.type), {}, { patient: false, signal }).then(
      (view) => this.#take(/** @type {Pushes[Type]} */ (view)),
      () => setTimeout(() => signal.aborted || this.#ask(), RETRY_MS),
    );
  }

  /** @param {Pushes[Type] | null} view */
  #take(view) {
    this.view = view;
    this.#events.emit("change");
  }
}
