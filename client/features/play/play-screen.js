/** @import { View } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */

import { currentPath, keepInHistory, navigate, showAddress } from "../../browser/address.js";
import { contestPath, rulesIn } from "../../browser/links.js";
import { isBlocked, recall } from "../../browser/storage.js";
import { hasEnded } from "../../game/views.js";
import { t } from "../../locales/text.js";
import { refusedAs } from "../../net/refusal.js";
import { h } from "../../ui/dom.js";
import { styled } from "../../ui/stylesheet.js";
import { resumeOrDealOffline } from "../offline/dealing.js";
import { lastChoice, openGame, resumeDeal, resumeOrDeal } from "./dealing.js";
import { playGame } from "./game.js";
import { dailyChip, parChip } from "./home/chips.js";
import { welcome } from "./home/welcome.js";
import { showLastTable } from "./last-table.js";

/** @typedef {typeof import("./dealing.js").dealAnew} OpenDeal */

/** `/`, `/offline`, `/deal/ID` and `/game/ID`. @param {Screen} screen */
export async function show(screen) {
  const view = await gameToPlay(screen, resumeDeal);
  if (!view) return;
  if (view.game === guided()?.game && !hasEnded(view))
    return navigate(`/guide/${view.game}`, { replace: true, handover: view });
  if (isBlocked) showAddress(`/game/${view.game}`);
  const { session, caption, foot } = playGame(view, screen);
  caption.classList.toggle("limited", view.rules.passes !== null);
  caption.append(parChip(session), dailyChip(session));
  welcome(session, foot);
  styled(import("../people/table-line.js")).then(
    ({ tableLine }) => screen.signal.aborted || caption.append(tableLine(screen.signal)),
    () => {}, // The game needs none of it.
  );
}

/**
 * The guided game, until the player leaves the guide by its button, with the kinds of move that they have made and the
 * tips that they have read.
 */
export const guided = () => /** @type {{game: string, learnt: string[]} | null} */ (recall("guide"));

/** @param {Screen} screen */
export const showShuffling = ({ main }) => main.replaceChildren(h("p", { class: "waiting" }, t("Shuffling…")));

/**
 * The game that the address stands for, or nothing if the player has gone elsewhere.
 * @param {Screen} screen @param {OpenDeal} openDeal
 */
export async function gameToPlay(screen, openDeal) {
  showShuffling(screen);
  showLastTable(screen);
  const view = await findGame(screen, openDeal);
  if (screen.signal.aborted) return;
  if (!view) return navigate("/", { replace: true });
  if (view.contest) return navigate(contestPath(view.contest), { replace: true });
  // Until its race is over, a game cannot be restarted, and is played at the race's address.
  if (view.race && !view.legal.actions.includes("restart")) return navigate(`/race/${view.race}`, { replace: true });
  // The address stays fit for a bookmark, while a reload finds this very game, even once it has ended.
  keepInHistory({ game: view.game });
  return view;
}

/** Null if the player backs out of a question. @param {Screen} screen @param {OpenDeal} openDeal */
async function findGame({ params, query, handover, signal }, openDeal) {
  if (handover) return /** @type {View} */ (handover);
  if (params.game) return openGame(params.game);
  try {
    if (history.state?.game) return await openGame(history.state.game);
  } catch (error) {
    if (!refusedAs(error, "forbidden", "not_found", "damaged")) throw error;
  }
  if (currentPath().startsWith("/offline")) return resumeOrDealOffline(lastChoice().rules, signal);
  if (!params.deal) return resumeOrDeal(signal);
  return openDeal(params.deal, rulesIn(query), signal);
}
