// The offline deals and games that this browser holds, all of them one player's. Each has a storage key of its own, and
// so has a game's receipt. One tab can then upload a game while another plays it, and neither undoes the other's write.

/** @import { Action, OfflineDeal, Rules } from "../../net/messages.js" */
/** @import { Storage } from "../outbox.js" */
import { Emitter } from "../../net/emitter.js";

/** @typedef {{ms: number, action: Action, away?: boolean}} OfflineAct `away` marks a pause that came of leaving the table. */
/**
 * @typedef {object} ShelvedGame
 * @property {string} deal The game's id too.
 * @property {string} cards
 * @property {Rules} rules
 * @property {OfflineAct[]} acts
 * @property {number} playedAt When it was dealt or last played, on this device's clock.
 * @property {boolean} ended
 */
/** @typedef {{deal: string, sent: number, refusal?: string}} Receipt How many actions the server has, and why it takes no more. */

const [DEAL, GAME, RECEIPT, OWNER] = ["offline.deal.", "offline.game.", "offline.receipt.", "offline.owner"];
/** Of the games that the server has in full, so many stay here to be played on or looked at. */
const SENT_GAMES_KEPT = 5;

/** The time on a game's own clock, which never runs backwards even if the device's does. @param {ShelvedGame} game */
export const sinceDeal = ({ acts, playedAt }) => (acts.at(-1)?.ms ?? 0) + Math.max(0, Date.now() - playedAt);

/** @typedef {{change: void, ended: void}} ShelfEvents `change` follows any write, and `ended` the end of a game. */

/** @extends {Emitter<ShelfEvents>} */
export class Shelf extends Emitter {
  #storage;

  /** @param {Storage} storage */
  constructor(storage) {
    super();
    this.#storage = storage;
  }

  /** The deals that have not been played yet. @param {number} draw */
  deals(draw) {
    return /** @type {OfflineDeal[]} */ (this.#storage.recallAll(`${DEAL}${draw}.`));
  }

  /** @param {number} draw @param {OfflineDeal[]} deals */
  stock(draw, deals) {
    for (const each of deals) this.#storage.remember(`${DEAL}${draw}.${each.deal}`, each);
    this.emit("change");
  }

  /** Begins a game. Returns null if no deal is left for that draw. @param {Rules} rules @returns {ShelvedGame | null} */
  deal(rules) {
    const [next] = this.deals(rules.draw);
    if (!next) return null;
    const sent = this.games().filter((game) => !this.#hasUnsent(game));
    for (const { deal } of sent.slice(SENT_GAMES_KEPT)) this.discard(deal);
    const game = { ...next, rules, acts: [], playedAt: Date.now(), ended: false };
    this.#storage.forget(`${DEAL}${rules.draw}.${next.deal}`);
    this.#storage.remember(GAME + game.deal, game);
    this.emit("change");
    return game;
  }

  /** The last played first. */
  games() {
    return /** @type {ShelvedGame[]} */ (this.#storage.recallAll(GAME)).sort((a, b) => b.playedAt - a.playedAt);
  }

  /** @param {unknown} id */
  game(id) {
    return /** @type {ShelvedGame | null} */ (this.#storage.recall(GAME + id));
  }

  /** A game that has been taken off the shelf, as by signing out, is not put back. @param {ShelvedGame} game */
  update(game) {
    if (this.game(game.deal)) this.#storage.remember(GAME + game.deal, game);
    this.emit("change");
    if (game.ended) this.emit("ended");
  }

  /** @param {string} deal */
  receipt(deal) {
    return /** @type {Receipt | null} */ (this.#storage.recall(RECEIPT + deal)) ?? { deal, sent: 0 };
  }

  /** @param {Receipt} receipt */
  note(receipt) {
    if (this.game(receipt.deal)) this.#storage.remember(RECEIPT + receipt.deal, receipt);
    this.emit("change");
  }

  /** The games with actions to upload, the oldest first. */
  unsent() {
    return this.games()
      .filter((game) => this.#hasUnsent(game) && !this.receipt(game.deal).refusal)
      .reverse();
  }

  refused() {
    return this.games().filter(({ deal }) => this.receipt(deal).refusal);
  }

  /** @param {string} deal */
  discard(deal) {
    for (const key of [GAME, RECEIPT]) this.#storage.forget(key + deal);
    this.emit("change");
  }

  /** Empties the shelf. `keepUnsent` spares the games that are nowhere else, in case their player signs in again. */
  clear({ keepUnsent = false } = {}) {
    for (const draw of [1, 3]) for (const { deal } of this.deals(draw)) this.#storage.forget(`${DEAL}${draw}.${deal}`);
    for (const game of this.games()) if (!(keepUnsent && this.#hasUnsent(game))) this.discard(game.deal);
    if (!this.games().length) this.#storage.forget(OWNER);
    this.emit("change");
  }

  /** Makes the shelf this player's, and empties it first if it was another's. @param {string} player */
  claim(player) {
    if ((this.#storage.recall(OWNER) ?? player) !== player) this.clear();
    this.#storage.remember(OWNER, player);
  }

  /** Leaves all that is on the shelf to the next player who claims it. */
  release() {
    this.#storage.forget(OWNER);
  }

  /** @param {ShelvedGame} game */
  #hasUnsent({ deal, acts }) {
    return acts.length > this.receipt(deal).sent;
  }
}
