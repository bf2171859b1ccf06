/** @import { Replies, Requests } from "../../net/messages.js" */
import { connection } from "../../browser/server.js";
import { t } from "../../locales/text.js";

/**
 * A change that fails if the connection is lost, where others would wait for it. A duel or a round must not begin
 * minutes later, when the network is back and the phone is in a pocket.
 * @template {keyof Requests} Type
 * @param {Type} type @param {Requests[Type]} fields @param {string} [id] @returns {Promise<Replies[Type]>}
 */
export function nowOrNever(type, fields, id) {
  const attempt = new AbortController();
  const { signal } = attempt;
  connection.screen?.addEventListener("abort", () => attempt.abort(), { signal });
  /** @type {Promise<Replies[Type]>} */
  const answer = new Promise((resolve, reject) => {
    const giveUp = () => reject(new Error(t("The server is out of reach. Try again when it is back.")));
    // A page that has only just loaded is not yet online, and has no player.
    if (connection.player && !connection.online) return giveUp();
    connection.on("offline", giveUp, signal);
    connection.change(type, fields, signal, id).then(resolve, reject);
  });
  return answer.finally(() => attempt.abort());
}

/** Resolves once the tab is in sight. @param {AbortSignal} signal */
export async function whenShown(signal) {
  if (document.hidden) await new Promise((shown) => document.addEventListener("visibilitychange", shown, { signal }));
}
