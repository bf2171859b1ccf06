/** @import { Error as ErrorReply, View } from "./messages.js" */
import { fromServer } from "../locales/from-server.js";
import { isKnown, t } from "../locales/text.js";

/** A field of the wrong shape is explained only in the protocol's English terms. @param {ErrorReply} reply */
function worded({ code, message, phrase }) {
  if (phrase || code !== "bad_request" || isKnown(message)) return fromServer(phrase ?? message);
  return t("Something in that form or address is too long, or not allowed.");
}

/** The server's `error` reply, with its message in the player's language. */
export class Refusal extends Error {
  /** @param {ErrorReply} reply */
  constructor(reply) {
    super(worded(reply));
    this.code = reply.code;
    this.cause = reply.cause;
    /** The game as it stands, if the request was behind it. */
    this.view = /** @type {View | undefined} */ (reply.game);
  }
}

/** @param {unknown} error @param {string[]} codes @returns {error is Refusal} */
export const refusedAs = (error, ...codes) => error instanceof Refusal && codes.includes(error.code);
