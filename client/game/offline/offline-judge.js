// The judge of an offline game. It plays each action at once, and keeps it on the shelf, which all tabs share.

/** @import { Connection } from "../../net/connection.js" */
/** @import { Action, View } from "../../net/messages.js" */
/** @import { ChainEvents } from "../outbox.js" */
/** @import { Rulebook } from "../rulebook.js" */
/** @import { Session } from "../session.js" */
/** @import { Shelf, ShelvedGame } from "./shelf.js" */
import { theCard } from "../../locales/cards.js";
import { t } from "../../locales/text.js";
import { Emitter } from "../../net/emitter.js";
import { hasEnded } from "../views.js";
import { sinceDeal } from "./shelf.js";
import { clockRuns, opening, played, viewOf } from "./state.js";

/** @type {Record<string, string>} */
const OBJECTIONS = {
  draw: t("There is no card left to draw."),
  undo: t("There is nothing to undo."),
  redo: t("There is nothing to redo."),
  auto_move: t("No card can go to a foundation."),
  finish: t("The game cannot finish by itself yet."),
};

/** @extends {Emitter<ChainEvents>} */
export class OfflineJudge extends Emitter {
  offline = true;
  stalled = false;
  /** @type {{action: Action, version: number}[]} Played and kept, but the session has not been told yet. */
  unsent = [];
  #game;
  #state;
  #shelf;
  #rulebook;
  #connection;

  /** @param {ShelvedGame} game @param {{shelf: Shelf, rulebook: Rulebook, connection: Connection}} page */
  constructor(game, { shelf, rulebook, connection }) {
    super();
    this.#shelf = shelf;
    this.#rulebook = rulebook;
    this.#connection = connection;
    this.#game = game;
    this.#state = opening(game);
    this.#readShelf();
  }

  /** @returns {View} */
  get view() {
    const [{ playedAt }, connection] = [this.#game, this.#connection];
    return {
      ...viewOf(this.#rulebook, this.#state, playedAt),
      // A view's times are on the server's clock, which the page may only measure in mid-game.
      get played_at() {
        return playedAt + connection.clockAhead;
      },
    };
  }

  /** Passes on what other tabs play, until the session's screen goes. @param {Session} session */
  follow(session) {
    const check = () => (this.#shelf.game(this.#game.deal) ? this.catchUp(session) : session.emit("lost"));
    this.#shelf.on("change", check, session.signal);
  }

  /** @param {Session} session */
  catchUp(session) {
    this.#readShelf();
    if (!this.unsent.length && this.#state.version > session.view.version) session.take(this.view);
  }

  /** A session expects the answer after this call has returned. @param {Action} action */
  post(action) {
    this.unsent.push({ action, version: this.#state.version });
    const isLegal = this.#play(action);
    const { view } = this;
    queueMicrotask(() => {
      this.unsent.shift();
      if (isLegal) this.emit("accepted", { action, view });
      else this.emit("refused", view);
    });
  }

  /** @param {Action} action @param {Session} session */
  explain({ do: verb, card }, session) {
    const why = card ? t("The {card} cannot go there.", { card: theCard(card) }) : OBJECTIONS[verb];
    if (why && session.view.status === "playing") session.emit("refused", why);
  }

  /** As on the server, the game pauses while its player is away, and goes on when they are back. @param {boolean} present */
  attend(present) {
    this.#readShelf();
    if (present && this.#state.away) this.#play({ do: "resume" });
    else if (!present && clockRuns(this.#state)) this.#play({ do: "pause" }, { away: true });
  }

  /** @param {Action} action @param {{away?: boolean}} [reason] */
  #play(action, reason) {
    const act = { ms: sinceDeal(this.#game), action, ...reason };
    const state = played(this.#rulebook, this.#state, act);
    if (!state) return false;
    this.#state = state;
    this.#game = { ...this.#game, acts: [...this.#game.acts, act], playedAt: Date.now(), ended: hasEnded(state) };
    this.#shelf.update(this.#game);
    return true;
  }

  #readShelf() {
    this.#game = this.#shelf.game(this.#game.deal) ?? this.#game;
    for (const act of this.#game.acts.slice(this.#state.version - 1))
      this.#state = played(this.#rulebook, this.#state, act) ?? this.#state;
  }
}
