// The page's one connection and one outbox, and the rulebook that the server wrote into the page.

/** @import { Rulebook } from "../game/rulebook.js" */
import { Outbox } from "../game/outbox.js";
import { Connection } from "../net/connection.js";
import { site } from "./site.js";
import * as storage from "./storage.js";

/** The first call takes over the socket that early.js opened, unless that socket has closed already. */
function openSocket() {
  const page = /** @type {{earlySocket?: WebSocket}} */ (self);
  const early = page.earlySocket;
  page.earlySocket = undefined;
  if (early && early.readyState <= early.OPEN) return early;
  return new WebSocket(`${location.origin.replace("http", "ws")}${site.root}/ws`);
}

storage.remember("inviteOnly", site.inviteOnly);
export const connection = new Connection(openSocket, storage);
connection.on("site_changed", ({ name, welcome, invite_only, time_zone }) => {
  Object.assign(site, { name, welcome, timeZone: time_zone });
  storage.remember("inviteOnly", invite_only);
});
const wake = () => connection.wake(!document.hidden);
addEventListener("online", wake);
document.addEventListener("visibilitychange", wake);
addEventListener("storage", () => connection.followOtherTabs());

export const outbox = new Outbox(connection, storage);
// In an outage nothing is pushed, so storage is how a tab learns of the moves that another makes.
addEventListener("storage", () => connection.online || outbox.takeOver());
document.addEventListener("visibilitychange", () => document.hidden || outbox.takeOver());

/** @type {Rulebook} */
export const rulebook = JSON.parse(String(document.getElementById("rulebook")?.textContent));
