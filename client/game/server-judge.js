// The judge of a game that is played on the server, as a session sees it: a chain of actions in the outbox.

/** @import { Action } from "../net/messages.js" */
/** @import { Outbox } from "./outbox.js" */
/** @import { Session } from "./session.js" */
import { refusedAs } from "../net/refusal.js";
import { Chain } from "./outbox.js";

export class ServerJudge extends Chain {
  offline = false;
  #outbox;

  /** @param {Outbox} outbox */
  constructor(outbox) {
    super(outbox);
    this.#outbox = outbox;
  }

  /** Passes on the server's pushes and other tabs' unsent moves, until the session's screen goes. @param {Session} session */
  follow(session) {
    const [{ signal }, { connection }] = [session, this.#outbox];
    connection.on("game", (pushed) => pushed.game === session.view.game && session.take(pushed), signal);
    connection.on("offline", () => this.emit("link"), signal);
    connection.on("online", () => this.emit("link"), signal);
    this.#outbox.chainFor = ({ game, version }) =>
      !this.unsent.length && game === session.view.game && version === session.view.version ? this : undefined;
    signal.addEventListener("abort", () => {
      this.#outbox.chainFor = null;
    });
  }

  /** Another tab's unsent moves were made first, and a new one would void them by reaching the server sooner. */
  catchUp() {
    this.#outbox.takeOver();
  }

  /** Asks the server why an action is not legal. Other input does not wait for that. @param {Action} action @param {Session} session */
  explain(action, session) {
    const { game, version } = session.view;
    this.#outbox.connection.request("play", { game, version, action }, { patient: false }).then(
      (view) => session.take(view),
      (error) => refusedAs(error, "illegal_action") && session.emit("refused", error.message),
    );
  }
}
