// The page's shelf of offline deals and games, and the work in the background that makes offline play possible.

import { Shelf } from "../game/offline/shelf.js";
import { Supply } from "../game/offline/supply.js";
import { Uploads } from "../game/offline/uploads.js";
import { addressOf } from "./address.js";
import { connection } from "./server.js";
import * as storage from "./storage.js";

/** The first table has the network to itself for this long. */
const HEAD_START_MS = 2000;

export const shelf = new Shelf(storage);
addEventListener("storage", ({ key }) => (key?.includes(".offline.") ?? true) && shelf.emit("change"));
// This listener comes before that of the uploads, so that no game is sent in another player's name.
connection.on("online", () => connection.player && shelf.claim(connection.player.id));
// The server forgets a guest who has never moved there, but they may have been playing offline all the while.
connection.on("forgotten", () => shelf.release());
connection.on("switch", () => {
  const { signedOut, tokenRefusal: why } = connection;
  if (signedOut) shelf.clear({ keepUnsent: why?.code === "unauthorized" && why.cause !== "deleted" });
});

export const uploads = new Uploads(connection, shelf);
export const supply = new Supply(connection, shelf);

/** The rules of an offline game are no part of the first load. */
export const loadOfflineJudge = () => import("../game/offline/offline-judge.js");

/** Whether there is an offline game to go on with or to deal. */
export const canPlayOffline = () =>
  [1, 3].some((draw) => shelf.deals(draw).length) || shelf.games().some(({ ended }) => !ended);

/** Has the browser keep the page and some deals, soon after each welcome. */
export function prepareForOutages() {
  if (!storage.isBlocked) connection.on("online", () => setTimeout(prepare, HEAD_START_MS));
}

async function prepare() {
  // Browsers allow a service worker only over HTTPS and on localhost. Without one, an open tab can still play offline.
  navigator.serviceWorker?.register(addressOf("/service-worker.js")).catch(() => {});
  await supply.restock();
  if (connection.online && canPlayOffline()) loadOfflineJudge().catch(() => {});
}
