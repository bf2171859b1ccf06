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
import { Feed } from "../contest/feed.js";
import { followPhases } from "../contest/phases.js";
import { stalledGame } from "../play/dealing.js";
import { countdown, duelling } from "./duelling.js";
import { drawIn, duelPath, newDuelPath } from "./paths.js";
import { playingOn } from "./playing-on.js";
import { duelResult } from "./result.js";
import { seek } from "./seeking.js";

/** @type {Feed<DuelView> | null} The running duel. It outlasts its screen, so that the player can come back to the table offline. */
let last = null;

/** `/duel` starts a duel, or finds the one that is running, and gives way to `/duel/ID`. @param {Screen} screen */
export async function show(screen) {
  const { main, params, query, handover, signal } = screen;
  guardTaps();
  main.append(waiting(t("Opening the duel…")));
  const held = /** @type {DuelView | null} */ (handover ?? offlineDuel());
  if (!params.duel) return held ? goTo(held) : start(drawIn(query), screen);
  const feed = new Feed(() => connection.request("duel_open", { duel: params.duel }, { signal }), signal);
  connection.on("duel", (duel) => duel.duel === params.duel && feed.take(duel), signal);
  feed.take(held?.duel === params.duel ? held : await feed.read());
  const way = linkButton(t("Ladder"), "/ladder", { kind: "primary" });
  if (feed.view.state === "running") last = feed;
  followPhases(feed, screen, { phaseOf, table: duelling, way });
}

/** @param {1 | 3} draw @param {Screen} screen */
async function start(draw, screen) {
  try {
    const duel = await seek(draw, screen);
    if (duel) goTo(duel);
  } catch (error) {
    const way = refusedAs(error, "forbidden")
      ? linkButton(t("Back to the table"), "/", { kind: "primary" })
      : linkButton(t("Try again"), newDuelPath(draw), { kind: "primary" });
    screen.main.replaceChildren(page(t("Duel"), emptyState(/** @type {Error} */ (error).message, way)));
  }
}

/** @param {DuelView} duel */
const goTo = (duel) => navigate(duelPath(duel), { replace: true, handover: duel });

/** @returns {DuelView | null} */
const offlineDuel = () =>
  last && last.view.game === stalledGame()?.game
    ? { ...last.view, starts_in_ms: last.startsAt - Date.now(), ends_in_ms: last.endsAt - Date.now() }
    : null;

/** @param {string} text */
const waiting = (text) => h("p", { class: "waiting" }, text);

/** The countdown ends when the server says so, since it sends no card before then. @param {Feed<DuelView>} feed @param {boolean} played @returns {Phase<Feed<DuelView>>} */
function phaseOf({ view: duel }, played) {
  if (duel.state === "over") return duelResult;
  if (duel.own.finished) return playingOn;
  if (played) return awaitingResult;
  return Number(duel.starts_in_ms) > 0 ? countdown : duelling;
}

/** @type {Phase<Feed<DuelView>>} */
const awaitingResult = (_, { main }) => main.replaceChildren(waiting(t("Waiting for the result…")));
