/** @import { DuelView } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */
/** @import { Phase } from "../contest/phases.js" */

import { navigate } from "../../browser/address.js";
import { connection } from "../../browser/server.js";
import { t } from "../../locales/text.js";
import { refusedAs } from "../../net/refusal.js";
import { linkButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { emptyState, page } from "../../ui/page.js";
import { guardTaps } from "../../ui/taps.js";
import { nowOrNever } from "../contest/now-or-never.js";
import { followPhases } from "../contest/phases.js";
import { offlineGame } from "../play/dealing.js";
import { countdown, duelling } from "./duelling.js";
import { Feed } from "./feed.js";
import { drawIn, duelPath, newDuelPath } from "./paths.js";
import { result } from "./result.js";

/** @type {Feed | null} It outlasts its screen, so that the player can come back to the table offline. */
let last = null;

/** `/duel` starts a duel, or finds the one that is running, and gives way to `/duel/ID`. @param {Screen} screen */
export async function show(screen) {
  const { main, params, query, handover, signal } = screen;
  guardTaps();
  main.append(waiting(params.duel ? t("Opening the duel…") : t("Finding an opponent…")));
  const held = /** @type {DuelView | null} */ (handover ?? offlineDuel());
  if (!params.duel) return held ? goTo(held) : start(drawIn(query), screen);
  const duel = held?.duel === params.duel ? held : await connection.request("duel_open", { duel: params.duel });
  const way = linkButton(t("Ladder"), "/ladder", { kind: "primary" });
  const feed = new Feed(duel, signal);
  if (duel.state === "running") last = feed;
  followPhases(feed, screen, { phaseOf, table: duelling, way });
}

/** A duel that nobody sees is lost, so a tab in the background starts none. @param {1 | 3} draw @param {Screen} screen */
async function start(draw, { main, signal }) {
  if (document.hidden) await new Promise((shown) => document.addEventListener("visibilitychange", shown, { signal }));
  try {
    const duel = await nowOrNever("duel", { draw });
    if (!signal.aborted) goTo(duel);
  } catch (error) {
    const way = refusedAs(error, "forbidden")
      ? linkButton(t("Back to the table"), "/", { kind: "primary" })
      : linkButton(t("Try again"), newDuelPath(draw), { kind: "primary" });
    main.replaceChildren(page(t("Duel"), emptyState(/** @type {Error} */ (error).message, way)));
  }
}

/** @param {DuelView} duel */
const goTo = (duel) => navigate(duelPath(duel), { replace: true, handover: duel });

/** @returns {DuelView | null} */
const offlineDuel = () =>
  last && last.duel.game === offlineGame()?.game ? { ...last.duel, starts_in_ms: last.startsAt - Date.now() } : null;

/** @param {string} text */
const waiting = (text) => h("p", { class: "waiting" }, text);

/** Only the server's word ends the countdown, since it shows no card before. @param {Feed} feed @param {boolean} played @returns {Phase<Feed>} */
function phaseOf({ duel }, played) {
  if (duel.state === "over") return result;
  if (played) return awaitingResult;
  return Number(duel.starts_in_ms) > 0 ? countdown : duelling;
}

/** @param {Feed} feed @param {Screen} screen */
function awaitingResult(feed, { main }) {
  main.replaceChildren(waiting(t("Waiting for the result…")));
  feed.refresh();
}
