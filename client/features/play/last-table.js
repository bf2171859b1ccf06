// A returning player sees the table as they left it, while the socket opens and the server is asked for their game.
// It is only a picture: it takes no input, and holds nothing that the server had not confirmed.

/** @import { Session } from "../../game/session.js" */
/** @import { View } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */
import { currentPath } from "../../browser/address.js";
import { connection } from "../../browser/server.js";
import { forget, recall, remember } from "../../browser/storage.js";
import { t } from "../../locales/text.js";
import { Table } from "../../table/table.js";
import { h } from "../../ui/dom.js";

/** Only a game that can be paused, since the picture shows its cards while no clock runs. @param {Session} session */
export function rememberTable(session) {
  const { signal } = session;
  const [player, token] = [connection.player?.id, recall("token")];
  const keep = () => {
    const { view, settled } = session;
    const isOwn = player === connection.player?.id && token === recall("token");
    if (isOwn && settled && view.legal.actions.includes("pause")) remember("table", { token, view });
    // A game that paused itself behind a hidden tab goes on as it was, so its picture holds.
    else if (!(isOwn && view.away)) forget("table");
  };
  addEventListener("pagehide", keep, { signal });
  document.addEventListener("visibilitychange", keep, { signal });
  signal.addEventListener("abort", keep);
}

/** On a page that has just been loaded. @param {Screen} screen */
export function showLastTable({ main, tools, signal }) {
  const last = /** @type {{token: string, view: View} | null} */ (recall("table"));
  if (!last || connection.player || last.token !== recall("token")) return;
  const { view } = last;
  if (history.state?.game ? history.state.game !== view.game : currentPath() !== "/" || view.practice) return;
  const felt = h("div", { class: "felt", "data-picture": view.game });
  tools.replaceChildren(h("div", { class: "toolbar" })); // It takes its room, so that no card moves afterwards.
  const caption = h("div", { class: "caption" }, t("Opening your game…"));
  main.replaceChildren(h("div", { class: "stage" }, felt, caption));
  new Table(felt, signal, { picture: true, inHand: true, dealt: true }).show(view);
}

/** @param {HTMLElement} main @param {View} view */
export const isPictured = (main, view) =>
  main.querySelector("[data-picture]")?.getAttribute("data-picture") === view.game;
