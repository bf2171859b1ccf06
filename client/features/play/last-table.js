// A returning player finds the table as they left it, while the socket opens and the server is asked for their game.
// It holds nothing that the server had not confirmed. On a new visit it can be played at once; a reload shows a picture.

/** @import { Session } from "../../game/session.js" */
/** @import { View } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */
import { connection } from "../../browser/server.js";
import { forget, recall, remember } from "../../browser/storage.js";
import { t } from "../../locales/text.js";
import { Table } from "../../table/table.js";
import { h } from "../../ui/dom.js";

/** Only a game that can be paused, since the picture shows its cards while no clock runs. @param {Session} session */
export function rememberTable(session) {
  const { signal } = session;
  const token = recall("token");
  const keep = () => {
    const { view, settled } = session;
    const isOwn = !connection.signedOut && token === recall("token");
    if (isOwn && settled && view.legal.actions.includes("pause"))
      remember("table", { token, view, leftAt: Date.now() });
    // A game that paused itself behind a hidden tab goes on as it was, so its picture holds.
    else if (!(isOwn && view.away)) forget("table");
  };
  addEventListener("pagehide", keep, { signal });
  document.addEventListener("visibilitychange", keep, { signal });
  signal.addEventListener("abort", keep);
}

/** The table that this player left, until the server has welcomed them. */
function lastTable() {
  const last = /** @type {{token: string, view: View, leftAt?: number} | null} */ (recall("table"));
  return last && !connection.player && last.token === recall("token") ? last : null;
}

let isOffered = false;

/** The view for Play to open without waiting for the server. It is offered once. @returns {View | null} */
export function tableAsLeft() {
  const last = isOffered ? null : lastTable();
  isOffered = true;
  if (!last || last.view.practice) return null;
  const { view, leftAt = Date.now() } = last;
  // The server has stopped the clock for the time that the player was away.
  return { ...view, played_at: view.played_at + Date.now() - leftAt };
}

/** Draws the picture, on a page that has just been reloaded. @param {Screen} screen */
export function showLastTable({ main, tools, signal }) {
  const view = lastTable()?.view;
  if (!view || history.state?.game !== view.game) return;
  const felt = h("div", { class: "felt", "data-picture": view.game });
  tools.replaceChildren(h("div", { class: "toolbar" })); // It takes its room, so that no card moves afterwards.
  const caption = h("div", { class: "caption" }, t("Opening your game…"));
  main.replaceChildren(h("div", { class: "stage" }, felt, caption));
  new Table(felt, signal, { picture: true, inHand: true, dealt: true }).show(view);
}

/** @param {HTMLElement} main @param {View} view */
export const isPictured = (main, view) =>
  main.querySelector("[data-picture]")?.getAttribute("data-picture") === view.game;
