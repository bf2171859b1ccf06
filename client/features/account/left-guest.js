// The guest whom a sign-in left behind. Their token is their only key, so this browser keeps it until it signs out.

/** @import { Named } from "../../net/messages.js" */
import { shelf } from "../../browser/offline.js";
import { connection } from "../../browser/server.js";
import { forget, recall, remember } from "../../browser/storage.js";

export const leftGuest = () => /** @type {{token: string, player: Named} | null} */ (recall("guest"));

/** Call this before the browser's token is replaced. @param {Named} player */
export const leaveGuest = (player) => remember("guest", { token: recall("token"), player });

/** Speaks as that guest again, or else as a new one. */
export function backToGuest() {
  const guest = leftGuest();
  shelf.clear();
  // A token that has stopped working is replaced without a word only if the stored player is a guest.
  if (guest) remember("player", guest.player);
  connection.switchTo(guest?.token ?? null);
  forget("guest");
}
