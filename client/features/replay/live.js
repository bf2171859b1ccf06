/** @import { GameInfo, View } from "../../net/messages.js" */
/** @import { Viewer } from "./viewer.js" */

import { dealPath, replayPath } from "../../browser/links.js";
import { connection } from "../../browser/server.js";
import { cardsHome, hasEnded } from "../../game/views.js";
import { rich, t, tc } from "../../locales/text.js";
import { tag } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { copyLink } from "../../ui/share.js";
import { ago } from "../../ui/summaries.js";
import { showRefusal } from "../../ui/toast.js";
import { gameHeading, tool, toolList } from "./viewer.js";

/** Shows a game as it is played. Resolves once it has ended, or the watcher has left. @param {Viewer} viewer @param {GameInfo} info */
export async function watch(viewer, { game, ...info }) {
  const watching = new AbortController();
  const { signal } = watching;
  const over = new Promise((resolve) => signal.addEventListener("abort", resolve));
  viewer.signal.addEventListener("abort", () => watching.abort());
  over.then(() => connection.tell("close_game", { game }));

  let present = true;
  const tell = () => {
    const { view } = viewer.table;
    if (!view) return;
    const news = view.board
      ? t("{cards} of 52 cards on the foundations", { cards: cardsHome(view.board) })
      : t("Paused, with the cards hidden");
    const state = present && !view.away ? tag(tc("being watched", "Live"), "live") : tag(t("Player away"));
    viewer.strip.replaceChildren(h("p", { class: "live-status" }, state, news));
  };
  /** @param {{game: string, present: boolean}} watchers */
  const notePresence = (watchers) => {
    if (watchers.game !== game) return;
    present = watchers.present;
    tell();
  };
  /** @param {View} view */
  const show = (view) => {
    const shown = viewer.table.view;
    if (signal.aborted || view.game !== game || view.version <= (shown?.version ?? 0)) return;
    viewer.scoreboard.live = !hasEnded(view);
    viewer.show(view);
    tell();
    if (view.attempt !== shown?.attempt) viewer.panel.replaceChildren(...livePanel({ game, ...info }, view));
    if (hasEnded(view)) watching.abort();
  };
  const join = async () => show(await connection.request("watch", { game }));
  connection.on("game", show, signal);
  connection.on("watchers", notePresence, signal);
  connection.on("reconnect", () => join().catch(showRefusal), signal);
  await join();
  await over;
}

/** @param {GameInfo} info @param {View} view */
function livePanel(info, view) {
  const { game, attempt, deal, rules } = view;
  const idle = Date.now() - info.played_at > 5 * 60_000;
  return [
    gameHeading(info, view, tag(attempt > 1 ? t("Attempt {attempt}", { attempt }) : t("In play"), "open"), null),
    h(
      "p",
      { class: "note" },
      t("You are watching. When the game ends, this page becomes its replay."),
      idle && [" ", ...rich("When you came, it had last been played {ago}.", { ago: ago(info.played_at) })],
    ),
    toolList(
      tool(t("Replay so far"), "history", replayPath(game, attempt)),
      tool(t("Play this deal"), "cards", dealPath(deal, rules)),
      tool(t("Copy link"), "link", () => copyLink(`/game/${game}`)),
    ),
  ];
}
