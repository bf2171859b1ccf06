// The one answer to "which game does this open?". The server ranks the candidates: see `find_game`.

import { navigate } from "../../browser/address.js";
import { shelf } from "../../browser/offline.js";
import { connection, outbox, rulebook } from "../../browser/server.js";
import { forget, recall, remember } from "../../browser/storage.js";
import { ServerJudge } from "../../game/server-judge.js";
import { Session } from "../../game/session.js";
import { cardsHome } from "../../game/views.js";
/** @import { Choices, Error as ErrorReply, FoundGame, Requests, Rules, View } from "../../net/messages.js" */
import { t } from "../../locales/text.js";
import { refusedAs } from "../../net/refusal.js";
import { ask } from "../../ui/dialog.js";
import { toast } from "../../ui/toast.js";
import {
  dealOffline,
  dealsOffline,
  isUnderWay,
  offlineSession,
  openOffline,
  resumeOrDealOffline,
  serverOrOffline,
} from "../offline/dealing.js";
import { attend, attendLater } from "./attendance.js";
import { tableAsLeft } from "./last-table.js";

/** @typedef {{rules: Rules, winnable: boolean, grade?: Requests["new_game"]["grade"]}} Choice */

/** @type {Session | null} It outlasts its screen, so that the player can come back to it offline. */
let last = null;
connection.on("switch", () => {
  last = null;
});

/** The game's session, until `signal` is aborted. @param {View} view @param {AbortSignal} signal */
export function sessionFor(view, signal) {
  const offline = offlineSession(view, signal);
  if (offline) return offline;
  if (last?.view.game !== view.game) last = new Session(view, new ServerJudge(outbox), rulebook);
  last.open(view, signal);
  last.on("played", ({ view: { game, moves, board, race, contest } }) => {
    // The opening Aces may have played themselves.
    if (game !== recall("chosen") && !race && !contest && board && moves > cardsHome(board)) forget("chosen");
  });
  return last;
}

/** Has Play open this game, even before its first move, until the player takes up another. @param {string} game */
export const chooseGame = (game) => remember("chosen", game);

/** What the player last chose under New Game. @returns {Choice} */
export const lastChoice = () => ({
  rules: { draw: 1, scoring: "standard", passes: null },
  winnable: true,
  .../** @type {Partial<Choice> | null} */ (recall("choice")),
});

/** While the server is out of reach, the game that was last on the table can go on without it. */
export const stalledGame = () => (last?.stalled && last.underWay ? last.view : null);

/** @param {string} game */
export async function openGame(game, signal = connection.screen) {
  const [shelved, stalled] = [shelf.game(game), stalledGame()];
  if (shelved && !shelf.receipt(game).refusal) return openOffline(shelved);
  if (stalled?.game === game) return stalled;
  await outbox.sendUnsent();
  return attend(game, signal);
}

/** An unproven deal is no way round a rate limit or a lost database. @param {ErrorReply} refusal */
const unlessSolverFailed = ({ code, cause }) => code === "rate_limited" || cause === "database";

/** Null if the server has no such deal in time. @param {Requests["new_game"]} wanted @param {AbortSignal} signal */
async function dealIfReady(wanted, signal) {
  try {
    return await connection.request("new_game", wanted, { patient: unlessSolverFailed, signal });
  } catch (error) {
    if (!refusedAs(error, "unavailable")) throw error;
    return null;
  }
}

/** A casual game: an offline one if `dealsOffline` says so. @param {Choice} choice @param {AbortSignal} signal */
export const dealFresh = (choice, signal) =>
  serverOrOffline(
    (asking) => dealOnServer(choice, asking),
    () => dealOffline(choice.rules),
    signal,
  );

/** What was chosen, or else the nearest to it, with a word. @param {Choice} choice @param {AbortSignal} signal @returns {Promise<View>} */
export async function dealOnServer({ rules, winnable, grade }, signal) {
  const graded = grade && (await dealIfReady({ rules, grade }, signal));
  if (graded) return graded;
  const proven = winnable && (await dealIfReady({ rules, winnable }, signal));
  const view = proven || (await connection.request("new_game", { rules }, { signal }));
  if (winnable && !proven) toast(t("No proven deal was ready, so this one may not be winnable."));
  else if (grade) toast(noneOfGrade(grade));
  return view;
}

/** The player's game under way, or else a fresh deal. @param {AbortSignal} signal */
export async function resumeOrDeal(signal) {
  const prefer = /** @type {string | null} */ (recall("chosen"));
  const [shelved, stalled, left] = [shelf.game(prefer), stalledGame(), tableAsLeft()];
  if (isUnderWay(shelved) && shelved.acts.length) return openOffline(shelved);
  if (stalled && !stalled.practice) return stalled;
  if (left && (left.moves || !dealsOffline())) {
    confirmTable(left, prefer, signal);
    return left;
  }
  return serverOrOffline(
    async (asking) => (await resume(await find({ prefer }, asking), asking)) ?? dealOnServer(lastChoice(), asking),
    () => resumeOrDealOffline(lastChoice().rules, signal),
    signal,
  );
}

/**
 * The table as it was left takes input at once. Until the player moves, it gives way if the server picks another game.
 * If it has no move at all, it also gives way to an offline game when there is no server.
 * @param {View} left @param {string | null} prefer @param {AbortSignal} signal
 */
async function confirmTable(left, prefer, signal) {
  const isUntouched = () => last?.settled && last.view.version === left.version;
  const giveWay = () => navigate("/", { replace: true });
  const asking = new AbortController();
  attendLater(left);
  connection.on(
    "offline",
    () => signal.aborted || (!left.moves && isUntouched() && dealsOffline() && giveWay()),
    asking.signal,
  );
  try {
    const { game } = await find({ prefer }, signal).finally(() => asking.abort());
    if (game !== left.game && isUntouched()) return giveWay();
    last?.take(await attend(left.game, signal));
  } catch {
    giveWay();
  }
}

/** The player's unfinished game on this deal and options, or else a new one. @param {string} deal @param {Choices} rules @param {AbortSignal} signal */
export async function resumeDeal(deal, rules, signal) {
  const found = await find({ deal, rules }, signal);
  const view = await resume(found, signal);
  if (view && found.begun) toast(t("This is your unfinished game on this deal."));
  return view ?? connection.request("new_game", { deal, rules }, { signal });
}

/**
 * For a player who has asked for a start. If they have a game under way on this deal and options, they choose.
 * @param {string} deal @param {Choices} rules @param {AbortSignal} signal
 * @param {string} [left] A game that they are leaving, which is not offered.
 * @param {string | null} [ghost] The game whose link led here. Its player is told the result.
 * @returns {Promise<View | null>} Null if they back out.
 */
export async function dealAnew(deal, rules, signal, left, ghost) {
  const found = await find({ deal, rules }, signal);
  let resuming = found.game !== left;
  if (found.begun && resuming) {
    const question = t("You have an unfinished game on this deal. A new one leaves it in My games.");
    const answer = await ask(t("Start this deal again?"), question, {
      resume: t("Resume it"),
      deal: t("Start a new one"),
    });
    if (!answer) return null;
    resuming = answer === "resume";
  }
  return (
    (resuming && (await resume(found, signal))) || connection.request("new_game", { deal, rules, ghost }, { signal })
  );
}

/** @param {Requests["find_game"]} wanted @param {AbortSignal} signal */
async function find(wanted, signal) {
  await outbox.sendUnsent();
  return connection.request("find_game", wanted, { signal });
}

/** @param {FoundGame} found @param {AbortSignal} signal */
async function resume({ game }, signal) {
  try {
    return game ? await attend(game, signal) : null;
  } catch (error) {
    // One bad game must not keep its player from all others.
    if (!refusedAs(error, "damaged", "server_error")) throw error;
    toast(t("Your last game could not be opened, so this is a new one."));
    return null;
  }
}

/** @param {string} grade */
const noneOfGrade = (grade) =>
  ({
    easy: t("No easy deal was ready, so this is a winnable one of any difficulty."),
    medium: t("No medium deal was ready, so this is a winnable one of any difficulty."),
    hard: t("No hard deal was ready, so this is a winnable one of any difficulty."),
  })[grade] ?? t("No expert deal was ready, so this is a winnable one of any difficulty.");
