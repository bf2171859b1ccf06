// How far a game has come, read from a view or from its recorded progress.

/** @import { Ranked } from "../../../game/ranking.js" */
/** @import { Progress, Racer, View } from "../../../net/messages.js" */
import { connection, rulebook } from "../../../browser/server.js";
import { leadOf } from "../../../game/ranking.js";
import { cardsHome } from "../../../game/views.js";

/** @typedef {Omit<Racer, "game" | "high" | "program"> & {high: Ranked, note?: string, level?: number | null}} Runner How far someone has come. Only a house player has a level. A note is shown in place of `down` and `moves`. */
/** @typedef {Progress["points"][number]} Point */

/** A paused game's view has no board, and so says nothing of its cards. @param {View} view */
export function runnerIn({ board, status, moves, elapsed_ms, high }) {
  const figures = { status, moves, elapsed_ms, high, connected: connection.online };
  if (!board) return figures;
  return {
    ...figures,
    foundation_cards: cardsHome(board),
    down: board.tableau.reduce((sum, { down }) => sum + down, 0),
  };
}

/** Below zero if `a` is ahead, in the order that places will have. @param {Runner} a @param {Runner} b */
export const byPlace = (a, b) =>
  (a.place && b.place ? a.place - b.place : 0) ||
  leadOf(rulebook, b.high, a.high)?.lead ||
  Number(!a.moves) - Number(!b.moves);

/** @param {string} game @param {number} attempt */
export const progressOf = async (game, attempt) => (await connection.request("progress", { game, attempt })).points;
