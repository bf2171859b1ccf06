// Every screen, and the site's menu. The server must answer each of these paths with index.html.

/** @import { Screen } from "./router.js" */

/** @type {Record<string, () => Promise<{show: (screen: Screen) => void | Promise<void>}>>} */
export const ROUTES = {
  "/": () => import("./screens/play.js"),
  "/deal/:deal": () => import("./screens/play.js"),
  "/game/:game": () => import("./screens/play.js"),
  "/help": () => import("./screens/help.js"),
};

export const MENU = [
  { path: "/", label: "Play", icon: "cards" },
  { path: "/help", label: "How to play", icon: "help" },
];
