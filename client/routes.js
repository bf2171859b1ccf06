// Every screen, and the site's menu. The server must answer each of these paths with index.html.

/** @import { Screen } from "./router.js" */

/** @type {Record<string, () => Promise<{show: (screen: Screen) => void | Promise<void>}>>} */
export const ROUTES = {
  "/": () => import("./screens/play.js"),
  "/deal/:deal": () => import("./screens/play.js"),
  "/game/:game": () => import("./screens/game.js"),
  "/game/:game/replay": () => import("./screens/replay.js"),
  "/game/:game/review": () => import("./screens/replay.js"),
  "/games": () => import("./screens/games.js"),
  "/stats": () => import("./screens/stats.js"),
  "/compare/:first": () => import("./screens/compare.js"),
  "/compare/:first/:second": () => import("./screens/compare.js"),
  "/leaderboard/:deal": () => import("./screens/leaderboard.js"),
  "/deals": () => import("./screens/deals.js"),
  "/daily": () => import("./screens/daily.js"),
  "/races": () => import("./screens/races.js"),
  "/race/:race": () => import("./screens/race.js"),
  "/account": () => import("./screens/account.js"),
  "/help": () => import("./screens/help.js"),
};

export const MENU = [
  { path: "/", label: "Play", icon: "cards", inHeader: true },
  { path: "/daily", label: "Daily deal", icon: "calendar", inHeader: true },
  { path: "/races", label: "Races", icon: "race", inHeader: true },
  { path: "/deals", label: "Leaderboards", icon: "trophy", inHeader: true },
  { path: "/games", label: "My games", icon: "history", inHeader: true },
  { path: "/stats", label: "Statistics", icon: "chart", inHeader: true },
  { path: "/account", label: "Account", icon: "person" },
  { path: "/help", label: "How to play", icon: "help" },
];
