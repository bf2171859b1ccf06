/** @import { GameInfo } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */

import { currentPath, navigate } from "../../browser/address.js";
import { uploads } from "../../browser/offline.js";
import { connection } from "../../browser/server.js";
import { hasEnded } from "../../game/views.js";
import { t } from "../../locales/text.js";
import { h } from "../../ui/dom.js";
import { toast } from "../../ui/toast.js";
import { costOf, gate } from "./gate.js";
import { watch } from "./live.js";
import { Replay } from "./replay.js";
import { stepsPlayed } from "./steps.js";
import { Viewer } from "./viewer.js";

/** @param {string} game */
const gameInfo = (game) => connection.request("game_info", { game });

/** `/game/ID/replay` and `/game/ID/review`. @param {Screen} screen */
export async function show(screen) {
  await uploads.sendUnsent();
  const purpose = /\/review\/?$/.test(currentPath()) ? "review" : "replay";
  await open(screen, await gameInfo(screen.params.game), purpose);
}

/** @param {Screen} screen @param {GameInfo} info @param {"watch" | "replay" | "review"} purpose */
export async function open(screen, info, purpose) {
  const { main, query, signal } = screen;
  if (info.closed && info.race) return navigate(`/race/${info.race}`, { replace: true });
  if (info.closed || costOf(info)) {
    await new Promise((enter) => main.replaceChildren(gate(info, attemptWanted(info, query), () => enter(null))));
    main.focus();
  }
  const live = purpose === "watch" && !hasEnded(info) ? new Viewer(screen) : null;
  if (live) {
    await watch(live, info);
    if (signal.aborted) return;
    info = await gameInfo(info.game);
  } else main.replaceChildren(h("p", { class: "waiting" }, t("Opening the game…")));
  const steps = await stepsPlayed(info.game, live?.table.view?.attempt ?? attemptWanted(info, query));
  const replay = new Replay(live ?? new Viewer(screen), info, steps);
  const version = Number(query.get("at")) || (purpose === "replay" ? 0 : Infinity);
  replay.show(query.get("line") === "final" ? "final" : "played", version);
  if (purpose === "review" && info.own) {
    replay.review.element.hidden = false;
    await replay.review.start();
    if (query.has("win")) replay.showWin(Number(query.get("win")) || 0);
    else if (query.has("at")) replay.show("final", version);
  } else if (query.has("win")) toast(t("Only its player can see a review's winning line. This is where it begins."));
}

/** The attempt in the address, or else the latest that has a move. @param {GameInfo} info @param {URLSearchParams} query */
const attemptWanted = ({ attempt, moves, results }, query) =>
  Number(query.get("attempt")) || (moves ? attempt : (results.at(-1)?.attempt ?? attempt));
