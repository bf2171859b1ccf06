// Keeps the shelf stocked with deals.

/** @import { Connection } from "../../net/connection.js" */
/** @import { Shelf } from "./shelf.js" */

/** In each draw. It leaves 20 even after a few games in an outage. */
const DEALS_AHEAD = 24;
const RETRY_MS = 20_000;

export class Supply {
  #isAsking = false;
  #connection;
  #shelf;

  /** @param {Connection} connection @param {Shelf} shelf */
  constructor(connection, shelf) {
    this.#connection = connection;
    this.#shelf = shelf;
  }

  /** Asks for deals until the shelf is full. In an outage the request waits for the server. */
  async restock() {
    if (this.#isAsking) return;
    this.#isAsking = true;
    try {
      while (await this.#fetchSome());
    } catch {
      setTimeout(() => this.restock(), RETRY_MS);
    }
    this.#isAsking = false;
  }

  /** Asks for the draw that has fewer. Returns whether any came. */
  async #fetchSome() {
    const draw = this.#shelf.deals(3).length < this.#shelf.deals(1).length ? 3 : 1;
    const held = this.#shelf.deals(draw).length;
    if (held >= DEALS_AHEAD) return false;
    // The server has a single deal ready at once, and must search for more.
    const count = held ? DEALS_AHEAD - held : 1;
    const { deals } = await this.#connection.request(
      "offline_deals",
      { draw, count },
      { patient: false, signal: null },
    );
    this.#shelf.stock(draw, deals);
    return deals.length > 0;
  }
}
