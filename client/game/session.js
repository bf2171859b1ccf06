// A game being played. Input passes through three stages:
//
//   waiting     an intent that cannot be judged until the reply under way has come
//   unsent      an action that is known to be legal, in the outbox; the forecast already shows it
//   confirmed   in the server's last view

import { theCard } from "../locales/cards.js";
/** @import { Connection } from "../net/connection.js" */
/** @import { Action, View } from "../net/messages.js" */
/** @import { Position } from "./forecast.js" */
/** @import { Outbox } from "./outbox.js" */
/** @import { Rulebook } from "./rulebook.js" */
import { t } from "../locales/text.js";
import { Emitter } from "../net/emitter.js";
import { refusedAs } from "../net/refusal.js";
import { forecast, positionAfter, positionIn, targetsOf } from "./forecast.js";
import { Chain } from "./outbox.js";

/**
 * What the player wants. A move goes to the first of its `choices` that accepts it; `to` is where it was aimed.
 * @typedef {Action & {choices?: string[], quiet?: boolean}} Intent
 */
/**
 * @typedef {object} SessionEvents
 * @property {void} change The view or the forecast is new.
 * @property {Action} sent An action is on its way.
 * @property {{action: Action, before: View, view: View}} played An action of this page's was accepted.
 * @property {string} refused Why an intent came to nothing.
 * @property {void} overtaken The game moved on without this page.
 * @property {void} lost The game is no longer this player's to open.
 */

const WAITS = t("Waiting for the server: only it can tell where that leads.");

/** @extends {Emitter<SessionEvents>} */
export class Session extends Emitter {
  /** That of the screen which shows the game. */
  signal = AbortSignal.abort();
  /** @type {Intent[]} */
  #waiting = [];
  #chain;
  /** @type {{view: View, position: Position}} */
  #confirmed;
  /** @type {View} The last that had a board, if any had. */
  #unpaused;
  #connection;
  #outbox;
  #rulebook;

  /** @param {View} view @param {{connection: Connection, outbox: Outbox, rulebook: Rulebook}} server */
  constructor(view, { connection, outbox, rulebook }) {
    super();
    this.#connection = connection;
    this.#outbox = outbox;
    this.#rulebook = rulebook;
    this.#confirmed = { view, position: positionIn(view) };
    this.#unpaused = view;
    this.#chain = new Chain(outbox);
    this.#chain.on("accepted", ({ action, view }) => this.#accepted(action, view));
    this.#chain.on("refused", (view) => this.#refused(view));
    this.#chain.on("slow", () => this.#advance());
    this.#chain.on("inherited", () => this.#overtaken());
  }

  /** Follows the game for a screen, until `signal` is aborted. @param {View} view @param {AbortSignal} signal */
  open(view, signal) {
    this.signal = signal;
    this.take(view);
    this.#connection.on("game", (pushed) => pushed.game === view.game && this.take(pushed), signal);
    this.#connection.on("offline", () => this.#advance(), signal);
    this.#connection.on("online", () => this.#advance(), signal);
    this.#outbox.heir = ({ game, version }) =>
      !this.#replyDue && game === view.game && version === this.#confirmed.view.version ? this.#chain : undefined;
    signal.addEventListener("abort", () => {
      this.#waiting = [];
      this.#outbox.heir = null;
    });
  }

  /**
   * A listener ends with its screen.
   * @template {keyof SessionEvents} Type @param {Type} type @param {(detail: SessionEvents[Type]) => void} listener
   */
  on(type, listener) {
    super.on(type, listener, this.signal);
  }

  /** The confirmed view, but for a pause or its end, which do not wait for the server. @returns {View} */
  get view() {
    const { view, position } = this.#confirmed;
    const { paused } = this.#ahead().position;
    if (paused === position.paused) return view;
    if (paused) return { ...view, status: "paused", board: null, legal: { moves: {}, actions: ["resume"] } };
    const { status, board, legal } = this.#unpaused;
    return { ...view, status, board, legal, away: false };
  }

  /** The cards as they should be shown, or undefined while the game is paused. */
  get piles() {
    const { piles, paused } = this.#ahead().position;
    return piles && !paused ? piles : undefined;
  }

  /** Whether all input has been answered, so that `view.legal` describes the cards as shown. */
  get settled() {
    return !this.#replyDue && !this.#waiting.length;
  }

  /** Whether no answer can be expected at once. */
  get stalled() {
    return this.#chain.stalled;
  }

  /** Whether the player has something to lose by leaving this attempt. */
  get underWay() {
    const { moves, legal } = this.#confirmed.view;
    return (moves > 0 || !this.settled) && legal.actions.includes("resign");
  }

  /** @param {string} verb */
  allows(verb) {
    return this.view.legal.actions.includes(verb);
  }

  /** Whether to offer an action's control. @param {Action["do"]} verb */
  offers(verb) {
    if (this.needsServer(verb)) return false;
    if (verb !== "undo" || this.settled) return this.allows(verb);
    // Undo can queue behind a move that is on its way, unless that move may prove final.
    return !this.#confirmed.position.turnedCardsStay || this.#canShow({ do: verb });
  }

  /** Whether this action must do without the server for now, and cannot. @param {Action["do"]} verb */
  needsServer(verb) {
    return this.stalled && !this.#canShow({ do: verb });
  }

  /** The piles that are known to accept a card. @param {string} card */
  targets(card) {
    if (!this.#replyDue) return this.#confirmed.view.legal.moves[card] ?? [];
    const { piles } = this;
    return piles && this.#ahead().sure ? targetsOf(this.#rulebook, piles, card) : [];
  }

  /** @param {Intent} intent */
  play(intent) {
    // Another tab's unsent moves were made first, and this one would void them by getting there sooner.
    this.#outbox.takeOver();
    this.#waiting.push(intent);
    this.#advance();
  }

  /** Resolves once all input so far has been answered. @returns {Promise<void>} */
  answered() {
    return new Promise((resolve) => (this.settled ? resolve() : this.on("change", () => this.settled && resolve())));
  }

  /** Takes note of a view that no action of this page's made. @param {View} view */
  take(view) {
    if (this.#confirm(view)) this.#overtaken();
  }

  #overtaken() {
    this.emit("overtaken");
    this.emit("change");
  }

  get #replyDue() {
    return this.#chain.unsent.length > 0;
  }

  /** The position after all that is unsent. It is not `sure` once only the server knows an action's outcome. */
  #ahead() {
    let [{ position }, sure] = [this.#confirmed, true];
    for (const { action, version } of this.#chain.unsent) {
      if (version < this.#confirmed.view.version) continue; // A push has overtaken its reply.
      const next = sure || action.do === "pause" ? this.#forecast(position, action) : null;
      if (next) position = next;
      else sure = false;
    }
    return { position, sure };
  }

  /** @param {Position} position @param {Action} action */
  #forecast(position, action) {
    return forecast(this.#rulebook, this.#confirmed.view.rules, position, action);
  }

  /** Sends or turns down each waiting intent, up to the first that only the reply under way can decide. */
  #advance() {
    while (this.#waiting.length) {
      const [intent] = this.#waiting;
      const action = this.#legalAction(intent);
      if (!action && this.#replyDue && !this.stalled) break;
      this.#waiting.shift();
      if (action && (!this.stalled || this.#canShow(action))) {
        this.#chain.post(action, this.#confirmed.view);
        this.emit("sent", action);
      } else this.#turnDown(intent);
    }
    this.emit("change");
  }

  /** The action that an intent comes to, if it is known to be legal. @param {Intent} intent @returns {Action | null} */
  #legalAction({ do: verb, card, choices, fair }) {
    if (card) {
      const to = choices?.find((pile) => this.targets(card).includes(pile));
      return to ? { do: verb, card, to } : null;
    }
    const action = fair ? { do: verb, fair } : { do: verb };
    if (!this.#replyDue) return this.allows(verb) ? action : null;
    // The forecast does not know that a race has no pause.
    if (verb === "pause" && !this.allows(verb)) return null;
    return this.#canShow(action) ? action : null;
  }

  /** Whether the outcome is known without the server. A pause never waits for one that is late. @param {Action} action */
  #canShow(action) {
    const { position, sure } = this.#ahead();
    return (sure || (action.do === "pause" && this.stalled)) && this.#forecast(position, action) !== null;
  }

  /** @param {Intent} intent */
  #turnDown({ do: verb, card, to, fair, quiet }) {
    // An undo right behind a move that never happened was meant for that move.
    if (card && this.#waiting[0]?.do === "undo") this.#waiting.shift();
    if (quiet) return;
    const targetIsKnown = this.#ahead().sure && (to ? this.piles?.[to]?.at(-1) !== null : !this.#replyDue);
    if (card && targetIsKnown && !to) this.emit("refused", t("The {card} has nowhere to go.", { card: theCard(card) }));
    else if (!this.stalled) this.#askWhyNot({ do: verb, card, to, fair });
    else
      this.emit("refused", card && targetIsKnown ? t("The {card} cannot go there.", { card: theCard(card) }) : WAITS);
  }

  /** Only the server can say why an action is not legal. Other input does not wait for that. @param {Action} action */
  #askWhyNot(action) {
    const { game, version } = this.#confirmed.view;
    this.#connection.request("play", { game, version, action }, { patient: false }).then(
      (view) => this.take(view),
      (error) => refusedAs(error, "illegal_action") && this.emit("refused", error.message),
    );
  }

  /** @param {Action} action @param {View} view */
  #accepted(action, view) {
    const before = this.#confirmed.view;
    this.#confirm(view, view.version === before.version + 1 ? action : undefined);
    this.#advance();
    this.emit("played", { action, before, view });
  }

  /** What waited behind actions that are dropped goes with them. @param {View} [view] */
  #refused(view) {
    if (view) this.take(view);
    if (!this.#replyDue) this.#waiting = [];
    this.#advance();
  }

  /** False if the view is not news. @param {View} view @param {Action} [action] The one step that led to it, if known. */
  #confirm(view, action) {
    if (view.version <= this.#confirmed.view.version) return false;
    this.#confirmed = { view, position: positionAfter(this.#confirmed, view, action) };
    if (view.board) this.#unpaused = view;
    return true;
  }
}
