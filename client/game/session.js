// A game being played. Input passes through three stages:
//
//   waiting     an intent that cannot be judged until the reply under way has come
//   unsent      an action that is known to be legal, on its way to the judge; the forecast already shows it
//   confirmed   in the judge's last view
//
// The judge is the server, or in an offline game the page itself.

import { theCard } from "../locales/cards.js";
/** @import { Action, View } from "../net/messages.js" */
/** @import { Position } from "./forecast.js" */
/** @import { ChainEvents } from "./outbox.js" */
/** @import { Piles } from "./piles.js" */
/** @import { Rulebook } from "./rulebook.js" */
import { t } from "../locales/text.js";
import { Emitter } from "../net/emitter.js";
import { forecast, positionAfter, positionIn, targetsOf } from "./forecast.js";

/**
 * What the player wants. A move goes to the first of its `choices` that accepts it; `to` is where it was aimed.
 * @typedef {Action & {choices?: string[], quiet?: boolean}} Intent
 */
/**
 * What decides a game's actions: a `ServerJudge` or an `OfflineJudge`. It answers with the events of a `Chain`.
 * @typedef {object} Judge
 * @property {boolean} offline
 * @property {boolean} stalled Whether no answer can be expected at once.
 * @property {{action: Action, version: number}[]} unsent The actions that it has not answered yet.
 * @property {(action: Action, view: View) => void} post
 * @property {(session: Session) => void} follow Tells the session of what happens elsewhere, until its screen goes.
 * @property {(session: Session) => void} catchUp Takes in what other tabs have played.
 * @property {(action: Action, session: Session) => void} explain Has the session say why an action is not legal.
 */
/**
 * @typedef {object} SessionEvents
 * @property {void} change The view or the forecast is new.
 * @property {Action} sent An action is on its way.
 * @property {{action: Action, before: View, view: View}} played An action of this page's was accepted.
 * @property {string} refused Why an intent has changed nothing on the table.
 * @property {void} overtaken The game moved on without this page.
 * @property {void} lost The game is no longer this player's to open.
 */

const WAITS = t("Waiting for the server: only it can tell where that leads.");
const DRAW_WAITS = t("The stock will turn when the server is back.");

/** @extends {Emitter<SessionEvents>} */
export class Session extends Emitter {
  /** The signal of the screen that shows the game. */
  signal = AbortSignal.abort();
  /** @type {Intent[]} */
  #waiting = [];
  #judge;
  /** @type {{view: View, position: Position}} */
  #confirmed;
  /** @type {View} The last view that had a board, if any had. */
  #unpaused;
  #rulebook;

  /** @param {View} view @param {Judge & Emitter<ChainEvents>} judge @param {Rulebook} rulebook */
  constructor(view, judge, rulebook) {
    super();
    this.#rulebook = rulebook;
    this.#confirmed = { view, position: positionIn(view) };
    this.#unpaused = view;
    this.#judge = judge;
    this.#judge.on("accepted", ({ action, view }) => this.#accepted(action, view));
    this.#judge.on("refused", (view) => this.#refused(view));
    this.#judge.on("link", () => this.#advance());
    this.#judge.on("inherited", () => this.#overtaken());
  }

  /** Follows the game for a screen, until `signal` is aborted. @param {View} view @param {AbortSignal} signal */
  open(view, signal) {
    this.signal = signal;
    this.take(view);
    this.#judge.follow(this);
    signal.addEventListener("abort", () => {
      this.#waiting = [];
    });
  }

  /**
   * A listener ends with its screen.
   * @template {keyof SessionEvents} Type @param {Type} type @param {(detail: SessionEvents[Type]) => void} listener
   */
  on(type, listener) {
    super.on(type, listener, this.signal);
  }

  /** The confirmed view, except that a pause or its end shows without waiting for the server. @returns {View} */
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
    if (!piles || paused) return undefined;
    return this.stalled ? withoutBlindDraws(piles) : piles;
  }

  /** Whether the game is played in this page, without the server. */
  get offline() {
    return this.#judge.offline;
  }

  /** Whether all input has been answered, so that `view.legal` describes the cards as shown. */
  get settled() {
    return !this.#replyDue && !this.#waiting.length;
  }

  /** Whether no answer can be expected at once. */
  get stalled() {
    return this.#judge.stalled;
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

  /** Whether this action has to wait, because the server is out of reach and only it knows the outcome. @param {Action["do"]} verb */
  needsServer(verb) {
    return this.stalled && !this.#canShow({ do: verb });
  }

  /** The piles that are known to accept a card. @param {string} card */
  targets(card) {
    if (!this.#replyDue) return this.#confirmed.view.legal.moves[card] ?? [];
    const { position, sure } = this.#ahead();
    return position.piles && !position.paused && sure ? targetsOf(this.#rulebook, position.piles, card) : [];
  }

  /** @param {Intent} intent */
  play(intent) {
    this.#judge.catchUp(this);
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
    return this.#judge.unsent.length > 0;
  }

  /** The position after all that is unsent. It is not `sure` once only the server knows an action's outcome. */
  #ahead() {
    let [{ position }, sure] = [this.#confirmed, true];
    for (const { action, version } of this.#judge.unsent) {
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
        this.#judge.post(action, this.#confirmed.view);
        this.emit("sent", action);
        const isBlind = action.do === "draw" && this.#ahead().position.piles?.waste.at(-1) === null;
        if (isBlind && this.stalled) this.emit("refused", DRAW_WAITS);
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

  /** Whether the outcome is known without the server. A pause never waits behind an overdue answer. @param {Action} action */
  #canShow(action) {
    const { position, sure } = this.#ahead();
    return (sure || (action.do === "pause" && this.stalled)) && this.#forecast(position, action) !== null;
  }

  /** @param {Intent} intent */
  #turnDown({ do: verb, card, to, fair, quiet }) {
    // An undo right behind a move that never happened was meant for that move.
    if (card && this.#waiting[0]?.do === "undo") this.#waiting.shift();
    if (quiet) return;
    const { position, sure } = this.#ahead();
    /** @param {string} pile */
    const topIsKnown = (pile) => position.piles?.[pile]?.at(-1) !== null;
    // A card that shows on the waste may lie under a draw that is waiting for the server.
    const isCovered = !topIsKnown("waste") && position.piles?.waste.includes(card ?? "");
    const isJudged = card && sure && !isCovered && (to ? topIsKnown(to) : !this.#replyDue);
    if (isJudged && !to) this.emit("refused", t("The {card} has nowhere to go.", { card: theCard(card) }));
    else if (!this.stalled) this.#judge.explain({ do: verb, card, to, fair }, this);
    else this.emit("refused", isJudged ? t("The {card} cannot go there.", { card: theCard(card) }) : WAITS);
  }

  /** @param {Action} action @param {View} view */
  #accepted(action, view) {
    const before = this.#confirmed.view;
    this.#confirm(view, view.version === before.version + 1 ? action : undefined);
    this.#advance();
    this.emit("played", { action, before, view });
  }

  /** The intents that waited behind dropped actions are dropped too. @param {View} [view] */
  #refused(view) {
    if (view) this.take(view);
    if (!this.#replyDue) this.#waiting = [];
    this.#advance();
  }

  /** Returns false if the view is no newer than the confirmed one. @param {View} view @param {Action} [action] The one step that led to it, if known. */
  #confirm(view, action) {
    if (view.version <= this.#confirmed.view.version) return false;
    this.#confirmed = { view, position: positionAfter(this.#confirmed, view, action) };
    if (view.board) this.#unpaused = view;
    return true;
  }
}

/** Leaves in the stock the drawn cards that only the server can name. @param {Piles} piles @returns {Piles} */
function withoutBlindDraws(piles) {
  const [named, blind] = [piles.waste.filter((card) => card), piles.waste.filter((card) => !card)];
  return { ...piles, stock: [...blind, ...piles.stock], waste: named };
}
