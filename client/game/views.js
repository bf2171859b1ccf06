// Small questions about a view.

/** @import { BoardView, View } from "../net/messages.js" */
import { homeCards, pilesOf } from "./piles.js";

/** @param {{status: string}} game */
export const hasEnded = ({ status }) => status !== "playing" && status !== "paused";

/** How far play has come. It is the same for versions that differ only by pauses. @param {View} view */
export const turnOf = ({ attempt, moves, undos, hints }) => [attempt, moves + undos + hints];

/** @param {number[]} a @param {number[]} b */
export const sameTurn = (a, b) => a[0] === b[0] && a[1] === b[1];

/** How many cards are on the foundations. @param {BoardView} board */
export const cardsHome = (board) => homeCards(pilesOf(board)).length;

/** Whether a deal was handed out for offline play. Such a deal has no leaderboard. @param {string} deal */
export const isOfflineDeal = (deal) => deal.startsWith("offline");
