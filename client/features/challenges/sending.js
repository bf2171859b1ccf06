// Sending and accepting a challenge. Either may leave this connection waiting, which only the challenge's screen may do.

/** @import { ChallengeView, DuelView, Requests } from "../../net/messages.js" */
import { navigate } from "../../browser/address.js";
import { challengePath, contestPath } from "../../browser/links.js";
import { connection } from "../../browser/server.js";
import { nowOrNever } from "../contest/now-or-never.js";
import { noteAnyDuel } from "../contest/running.js";

/** @param {Requests["challenge"]} terms @param {{replace?: boolean}} how */
export const sendChallenge = (terms, how = {}) => goOn(nowOrNever("challenge", terms), how);

/** @param {string} challenge */
export const acceptChallenge = (challenge) => goOn(nowOrNever("challenge_accept", { challenge }), {});

/** @param {string} challenge */
export function stopWaiting(challenge) {
  connection.tell("challenge_close", { challenge });
  noteAnyDuel();
}

/** @param {Promise<ChallengeView | DuelView>} asking @param {{replace?: boolean}} how */
async function goOn(asking, how) {
  const { screen } = connection;
  const reply = await asking;
  if (reply.type === "challenge") connection.tell("challenge_close", { challenge: reply.challenge });
  if (screen?.aborted) return noteAnyDuel();
  if (reply.type === "challenge") navigate(challengePath(reply.challenge), how);
  else navigate(contestPath({ kind: "duel", id: reply.duel }), { ...how, handover: reply });
}
