// Actions on their way to the server. Each is kept in storage under its request id until it is answered, so it
// outlives the page; and the server knows a resend by that id, so it is played once.

/** @import { Connection } from "../net/connection.js" */
/** @import { Action, View } from "../net/messages.js" */
/** @import { Refusal } from "../net/refusal.js" */
import { sentences, t, tn } from "../locales/text.js";
import { requestId } from "../net/connection.js";
import { Emitter } from "../net/emitter.js";
import { hasEnded, sameTurn, turnOf } from "./views.js";

/**
 * A `play` request, and the `turn` that its action was chosen on.
 * @typedef {{id: string, game: string, version: number, action: Action, follows?: string, turn: number[]}} Unsent
 */
/**
 * @typedef {object} Storage
 * @property {(key: string, value: unknown) => void} remember
 * @property {(key: string) => unknown} recall
 * @property {(key: string) => void} forget
 * @property {(start: string) => unknown[]} recallAll
 */
/** @typedef {{change: void, dropped: string}} OutboxEvents `dropped` tells the player what was lost. */
/**
 * @typedef {object} ChainEvents
 * @property {{action: Action, view: View}} accepted
 * @property {View | undefined} refused It comes with the game as it stands, if the server sent that.
 * @property {void} inherited The chain has taken over an action that another page left.
 * @property {void} link `stalled` may have changed: an answer is overdue, or the link has gone or come back.
 */

const KEY = "unsent.";
/** The ids of the actions that a tab last sent again under new ones. Another tab that still holds them has lost nothing. */
const REPOSTED = "reposted";
const SLOW_MS = 2000;
const CLOCK_ACTIONS = ["pause", "resume"];
const MOVED_ON = t("This game has moved on in another tab or on another device.");

/** @param {View} view */
const tooLate = ({ race }) => (race ? t("The race's time ran out first.") : t("This game's time is up."));

/** @param {Unsent[]} unsent */
const movesIn = (unsent) => unsent.filter(({ action }) => ![...CLOCK_ACTIONS, "hint"].includes(action.do)).length;

/** All of one page's unanswered actions. @extends {Emitter<OutboxEvents>} */
export class Outbox extends Emitter {
  /** @type {Set<Chain>} The chains that have unanswered actions. */
  #chains = new Set();
  /** @type {((unsent: Unsent) => Chain | undefined) | null} Gives the table's own chain, if an action goes on from its position. */
  chainFor = null;

  /** @param {Connection} connection @param {Storage} storage */
  constructor(connection, storage) {
    super();
    this.connection = connection;
    this.storage = storage;
    connection.on("online", () => this.takeOver());
  }

  get backlog() {
    return { moves: movesIn(this.#unsent), stalled: [...this.#chains].some(({ stalled }) => stalled) };
  }

  /** Sends what other pages have left in storage. They may have been closed; if not, a resend does no harm. */
  takeOver() {
    const own = new Set(this.#unsent.map(({ id }) => id));
    const left = /** @type {Unsent[]} */ (this.storage.recallAll(KEY)).filter(({ id }) => !own.has(id));
    for (const unsent of left.sort((a, b) => a.version - b.version)) {
      const followed = [...this.#chains].find((chain) => chain.unsent.at(-1)?.id === unsent.follows);
      const chain = followed ?? this.chainFor?.(unsent) ?? new Chain(this);
      chain.add(unsent);
      chain.emit("inherited");
    }
  }

  /** Resolves once no page of this browser has anything unsent. @returns {Promise<void>} */
  sendUnsent() {
    this.takeOver();
    const waiting = new AbortController();
    return new Promise((resolve) => {
      const check = () => this.#chains.size || resolve(waiting.abort());
      this.on("change", check, waiting.signal);
      check();
    });
  }

  /** A chain calls this whenever it has changed. @param {Chain} chain */
  update(chain) {
    if (chain.unsent.length) this.#chains.add(chain);
    else this.#chains.delete(chain);
    this.emit("change");
  }

  get #unsent() {
    return [...this.#chains].flatMap(({ unsent }) => unsent);
  }
}

/** The unanswered actions on one game, each of which `follows` the one before. @extends {Emitter<ChainEvents>} */
export class Chain extends Emitter {
  /** @type {Unsent[]} */
  unsent = [];
  /** @type {Set<Unsent>} Actions that were refused only because the server had put off an earlier one. They are sent again after it. */
  #early = new Set();
  #slow = false;
  #timer = 0;
  #outbox;

  /** @param {Outbox} outbox */
  constructor(outbox) {
    super();
    this.#outbox = outbox;
  }

  /** Whether no answer can be expected at once. */
  get stalled() {
    return this.#slow || this.#outbox.connection.lost;
  }

  /** @param {Action} action @param {View} view The last view that the server confirmed. */
  post(action, view, id = requestId()) {
    const last = this.unsent.at(-1);
    const turn = last ? [last.turn[0], last.turn[1] + Number(!CLOCK_ACTIONS.includes(last.action.do))] : turnOf(view);
    this.add({ id, game: view.game, version: last ? last.version + 1 : view.version, action, follows: last?.id, turn });
  }

  /** @param {Unsent} unsent */
  add(unsent) {
    this.#outbox.storage.remember(KEY + unsent.id, unsent);
    if (this.unsent.push(unsent) === 1) this.#expectAnswer();
    this.#send(unsent);
    this.#outbox.update(this);
  }

  /** @param {Unsent} unsent */
  #send(unsent) {
    const { id, turn: _, ...fields } = unsent;
    this.#outbox.connection.request("play", fields, { id, signal: null }).then(
      (view) => this.unsent.includes(unsent) && this.#accepted(unsent, view),
      (refusal) => (unsent === this.unsent[0] ? this.#refused(refusal) : this.#early.add(unsent)),
    );
  }

  /** @param {Unsent} unsent @param {View} view */
  #accepted(unsent, view) {
    this.#remove(this.unsent.indexOf(unsent) + 1);
    for (const next of this.unsent) if (this.#early.delete(next)) this.#send(next);
    this.emit("accepted", { action: unsent.action, view });
    this.#outbox.update(this);
  }

  /** The first action was refused, so those that follow it fail too. @param {Refusal} refusal */
  #refused({ message, view }) {
    const failed = this.#remove(this.unsent.length);
    this.#early.clear();
    const reposted = /** @type {string[]} */ (this.#outbox.storage.recall(REPOSTED) ?? []);
    const lost = movesIn(failed.filter(({ id }) => !reposted.includes(id)));
    if (view && cardsUnchangedSince(failed[0], view)) this.#postAgain(failed, view);
    else if (lost) {
      const why = view ? (view.status === "timed_out" ? tooLate(view) : MOVED_ON) : message;
      this.#outbox.emit("dropped", sentences(why, tn("{count} move dropped.", "{count} moves dropped.", lost)));
    }
    this.emit("refused", view);
    this.#outbox.update(this);
  }

  /** The cards have not changed, so the actions still hold. @param {Unsent[]} failed @param {View} view */
  #postAgain(failed, view) {
    this.#outbox.storage.remember(
      REPOSTED,
      failed.map(({ id }) => id),
    );
    const actions = failed.map(({ action }) => action);
    const paused = view.status === "paused";
    // A pause for being away ends by itself, so it cannot stand in for the player's own.
    if (!view.away && actions[0].do === (paused ? "pause" : "resume")) actions.shift();
    else if (paused && actions[0].do !== "resume") actions.unshift({ do: "resume" });
    // Another tab may be sending these too, and must come to the same ids.
    for (const [index, action] of actions.entries())
      this.post(action, view, `${failed[0].id.split(".")[0]}.${view.version}.${index}`);
  }

  /** @param {number} many */
  #remove(many) {
    const removed = this.unsent.splice(0, many);
    for (const { id } of removed) this.#outbox.storage.forget(KEY + id);
    this.#expectAnswer();
    return removed;
  }

  #expectAnswer() {
    clearTimeout(this.#timer);
    this.#slow = false;
    if (!this.unsent.length) return;
    this.#timer = setTimeout(() => {
      this.#slow = true;
      this.emit("link");
      this.#outbox.update(this);
    }, SLOW_MS);
  }
}

/** A pause raises a game's version, and so does time given back after downtime. @param {Unsent} unsent @param {View} view */
const cardsUnchangedSince = ({ version, turn }, view) =>
  view.version > version && sameTurn(turnOf(view), turn) && !hasEnded(view);
