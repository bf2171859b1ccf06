// Every screen. The table comes with the page, and the others when they are opened. The server learns of the paths from
// the bundle's manifest.

/** @import { Screen } from "../ui/page.js" */

import * as table from "../features/play/play-screen.js";

/** @type {Record<string, (query: URLSearchParams) => Promise<{show: (screen: Screen) => void | Promise<void>}>>} */
export const ROUTES = {
  "/": async () => table,
  "/offline": async () => table,
  "/deal/:deal": async (query) => (query.has("ghost") ? import("../features/races/ghost-screen.js") : table),
  "/game/:game": () => import("./game-screen.js"),
  "/game/:game/replay": () => import("../features/replay/replay-screen.js"),
  "/game/:game/review": () => import("../features/replay/replay-screen.js"),
  "/compete": () => import("../features/compete/compete-screen.js"),
  "/learn": () => import("../features/learn/learn-screen.js"),
  "/puzzles": () => import("../features/puzzles/puzzle-screen.js"),
  "/puzzles/daily": () => import("../features/puzzles/puzzle-screen.js"),
  "/puzzles/streak": () => import("../features/puzzles/puzzle-screen.js"),
  "/me": () => import("../features/me/me-screen.js"),
  "/game/:game/retry": () => import("../features/coach/retry-screen.js"),
  "/mistakes": () => import("../features/coach/retry-screen.js"),
  "/lesson/:lesson": () => import("../features/coach/lesson-screen.js"),
  "/games": () => import("../features/history/games-screen.js"),
  "/stats": () => import("../features/history/stats-screen.js"),
  "/compare/:first": () => import("../features/history/compare-screen.js"),
  "/compare/:first/:second": () => import("../features/history/compare-screen.js"),
  "/leaderboard/:deal": () => import("../features/boards/leaderboard-screen.js"),
  "/deals": () => import("../features/boards/deals-screen.js"),
  "/daily": () => import("../features/boards/daily-screen.js"),
  "/races": () => import("../features/races/races-screen.js"),
  "/race/:race": () => import("../features/races/race-screen.js"),
  "/tournaments": () => import("../features/tournaments/tournaments-screen.js"),
  "/tournament/:tournament": () => import("../features/tournaments/tournament-screen.js"),
  "/tournament/:tournament/round/:round": () => import("../features/tournaments/round-screen.js"),
  "/duel": () => import("../features/duels/duel-screen.js"),
  "/duel/:duel": () => import("../features/duels/duel-screen.js"),
  "/challenge": () => import("../features/challenges/new-challenge-screen.js"),
  "/challenge/:challenge": () => import("../features/challenges/challenge-screen.js"),
  "/club": () => import("../features/club/club-screen.js"),
  "/series/:series": () => import("../features/series/series-screen.js"),
  "/inbox": () => import("../features/inbox/inbox-screen.js"),
  "/ladder": () => import("../features/duels/ladder-screen.js"),
  "/profile": () => import("../features/duels/profile-screen.js"),
  "/player/:player": () => import("../features/duels/profile-screen.js"),
  "/account": () => import("../features/account/account-screen.js"),
  "/join/:code": () => import("../features/account/join-screen.js"),
  "/sign-in/:code": () => import("../features/account/device-screen.js"),
  "/claim/:code": () => import("../features/site/claim-screen.js"),
  "/site": () => import("../features/site/site-screen.js"),
  "/moderation": () => import("../features/moderation/players-screen.js"),
  "/moderation/player/:player": () => import("../features/moderation/player-screen.js"),
  "/moderation/invitations": () => import("../features/moderation/invitations-screen.js"),
  "/moderation/tournaments": () => import("../features/moderation/tournaments-screen.js"),
  "/moderation/log": () => import("../features/moderation/log-screen.js"),
  "/help": () => import("../features/help/help-screen.js"),
  "/guide": () => import("../features/help/guide-screen.js"),
  "/guide/:game": () => import("../features/help/guide-screen.js"),
};

/** The screens that let someone in, and so are shown even while this browser is nobody. */
export const DOORS = /^\/(sign-in|claim)\//;
