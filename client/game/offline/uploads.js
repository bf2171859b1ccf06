// Sends the shelf's games to the server. Any tab may send any game, since the server stores each action only once.

/** @import { Connection } from "../../net/connection.js" */
/** @import { OfflineAct, Shelf, ShelvedGame } from "./shelf.js" */
import { Emitter } from "../../net/emitter.js";
import { refusedAs } from "../../net/refusal.js";
import { sinceDeal } from "./shelf.js";

/** The server's limit for one upload. */
const MOST_ACTS = 500;
/** A game under way is sent this often, so that one upload carries several moves. */
const GATHER_MS = 3000;
const RETRY_MS = 20_000;
/** The refusals that trying again would not mend. */
const FINAL = ["forbidden", "illegal_action", "bad_request", "damaged"];

/** As the protocol has it, such as "4200 move 7H t3". @param {OfflineAct} act */
const spelt = ({ ms, action: { do: verb, card, to }, away }) =>
  [ms, away ? "away" : verb, ...(card ? [card, to] : [])].join(" ");

/** @typedef {{refused: void, rest: void}} UploadEvents `rest` says that all has been done that can be for now. */

/** @extends {Emitter<UploadEvents>} */
export class Uploads extends Emitter {
  /** @type {AbortController | null} Withdraws the upload that is under way. */
  #sending = null;
  #timer = 0;
  #connection;
  #shelf;

  /** @param {Connection} connection @param {Shelf} shelf */
  constructor(connection, shelf) {
    super();
    this.#connection = connection;
    this.#shelf = shelf;
    connection.on("online", () => this.#send());
    // An upload tells the game's age, so it cannot wait to be resent after an outage.
    connection.on("offline", () => {
      this.#sending?.abort();
      this.#sending = null;
    });
    shelf.on("ended", () => this.#send());
    shelf.on("change", () => this.#sendAfter(GATHER_MS));
  }

  /** Resolves once the server has every game, or has refused or put off those that it lacks. @returns {Promise<void>} */
  async sendUnsent() {
    if (!this.#shelf.unsent().length) return;
    const waiting = new AbortController();
    const rested = new Promise((resolve) => this.on("rest", resolve, waiting.signal));
    this.#send();
    await rested;
    waiting.abort();
  }

  /** @param {number} ms */
  #sendAfter(ms) {
    if (this.#timer || this.#sending) return;
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      this.#send();
    }, ms);
  }

  async #send() {
    if (this.#sending || !this.#connection.online) return;
    this.#sending = new AbortController();
    const { signal } = this.#sending;
    let isPutOff = false;
    for (let [game] = this.#shelf.unsent(); game && !isPutOff; [game] = this.#shelf.unsent())
      isPutOff = !(await this.#upload(game, signal));
    this.#sending = null;
    if (isPutOff) this.#sendAfter(RETRY_MS);
    this.emit("rest");
  }

  /** Sends a game's next actions. Returns false if the server has put them off. @param {ShelvedGame} game @param {AbortSignal} signal */
  async #upload(game, signal) {
    const { deal, cards, rules } = game;
    const { sent } = this.#shelf.receipt(deal);
    const acts = game.acts.slice(sent, sent + MOST_ACTS).map(spelt);
    const upload = { deal, cards, rules, acts, version: sent + 1, age_ms: sinceDeal(game) };
    try {
      const { version } = await this.#connection.request("upload_game", upload, { patient: false, signal });
      const stored = Math.max(0, version - 1);
      // If the server has all these actions and more, the game has been played on from here on another device.
      if (stored > (this.#shelf.game(deal)?.acts.length ?? 0) && acts.length < MOST_ACTS) this.#shelf.discard(deal);
      else this.#shelf.note({ deal, sent: Math.min(stored, sent + acts.length) });
    } catch (error) {
      if (!refusedAs(error, ...FINAL)) return false;
      this.#refused(deal, sent, error.message);
    }
    return true;
  }

  /** The game is kept, unless all that the server lacks of it is pauses. @param {string} deal @param {number} sent @param {string} refusal */
  #refused(deal, sent, refusal) {
    const lacking = this.#shelf.game(deal)?.acts.slice(sent) ?? [];
    if (lacking.every(({ action }) => action.do === "pause" || action.do === "resume"))
      return this.#shelf.discard(deal);
    this.#shelf.note({ deal, sent, refusal });
    this.emit("refused");
  }
}
