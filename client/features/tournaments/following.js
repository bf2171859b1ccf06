// A connection follows the tournament that it last opened. The server says only that it has changed.

/** @import { TournamentView } from "../../net/messages.js" */
import { connection } from "../../browser/server.js";
import { Feed } from "../contest/feed.js";
import { whenShown } from "../contest/now-or-never.js";

/** @param {string} tournament @param {AbortSignal} signal */
export const openTournament = (tournament, signal) => connection.request("tournament_open", { tournament }, { signal });
const unfollow = () => connection.tell("tournament_unfollow", {});

/** Reads a tournament without following it. @param {string} id @param {AbortSignal} signal */
export async function glance(id, signal) {
  signal.addEventListener("abort", unfollow);
  const tournament = await openTournament(id, signal);
  signal.removeEventListener("abort", unfollow);
  unfollow();
  return tournament;
}

/** A hidden page puts its next reading off until it is shown. @param {() => Promise<TournamentView>} read @param {AbortSignal} signal */
export function tournamentFeed(read, signal) {
  const feed = new Feed(() => whenShown(signal).then(read), signal);
  signal.addEventListener("abort", unfollow);
  connection.on("tournament_changed", () => feed.refresh(), signal);
  connection.on("player", () => feed.refresh(), signal);
  return feed;
}
