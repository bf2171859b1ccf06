// Opening and dealing offline games, and deciding when one stands in for a game on the server.

/** @import { OfflineJudge } from "../../game/offline/offline-judge.js" */
/** @import { ShelvedGame } from "../../game/offline/shelf.js" */
/** @import { Rules, View } from "../../net/messages.js" */
import { canPlayOffline, loadOfflineJudge, shelf, supply } from "../../browser/offline.js";
import { connection, rulebook } from "../../browser/server.js";
import { settings } from "../../browser/settings.js";
import { isBlocked, remember } from "../../browser/storage.js";
import { Session } from "../../game/session.js";
import { t } from "../../locales/text.js";
import { styled } from "../../ui/stylesheet.js";
import { toast } from "../../ui/toast.js";

/** @type {WeakMap<View, OfflineJudge>} The judge of each view that this module has returned. */
const judges = new WeakMap();

/** Opens a game that is on the shelf. Play comes back to it until the player takes up another. @param {ShelvedGame} game */
export async function openOffline(game) {
  const { OfflineJudge } = await styled(loadOfflineJudge());
  const judge = new OfflineJudge(game, { shelf, rulebook, connection });
  judge.attend(!document.hidden);
  remember("chosen", game.deal);
  const { view } = judge;
  judges.set(view, judge);
  return view;
}

/** The session of an offline game, until `signal` is aborted. Null for any other game. @param {View} view @param {AbortSignal} signal */
export function offlineSession(view, signal) {
  const judge = judges.get(view);
  if (!judge) return null;
  const session = new Session(view, judge, rulebook);
  session.open(view, signal);
  document.addEventListener("visibilitychange", () => judge.attend(!document.hidden), { signal });
  addEventListener("pagehide", () => judge.attend(false), { signal });
  signal.addEventListener("abort", () => judge.attend(false));
  // Another tab that showed this game has paused it on leaving, but the player is still at this one.
  addEventListener("storage", () => document.hidden || judge.attend(true), { signal });
  return session;
}

/** @param {Rules} rules */
export async function dealOffline(rules) {
  await styled(loadOfflineJudge()); // Before the deal is taken, which a failure here would waste.
  const game = shelf.deal(rules);
  supply.restock();
  if (!game) throw new Error(t("No offline deal is left in this draw. More come when the server is back."));
  if (rules.passes) toast(t("With a limit on passes, this deal may not be winnable."));
  return openOffline(game);
}

/** Whether a game is on the shelf to be played on. @param {ShelvedGame | null} game @returns {game is ShelvedGame} */
export const isUnderWay = (game) => game !== null && !game.ended && !shelf.receipt(game.deal).refusal;

/** The offline game that was last played, unless it has ended; or else a new one. @param {Rules} rules @param {AbortSignal} signal */
export async function resumeOrDealOffline(rules, signal) {
  if (isBlocked) throw new Error(t("This browser blocks site data, so it cannot keep an offline game."));
  const [last = null] = shelf.games();
  if (isUnderWay(last)) return openOffline(last);
  const has = (/** @type {number} */ draw) => shelf.deals(draw).length > 0;
  if (!has(rules.draw) && !connection.lost) {
    supply.restock();
    await new Promise((resolve) => {
      shelf.on("change", () => has(rules.draw) && resolve(null), signal);
      connection.on("offline", resolve, signal);
    });
  }
  // A game in the other draw is better than none.
  return dealOffline({
    ...rules,
    draw: [rules.draw, /** @type {const} */ (1), /** @type {const} */ (3)].find(has) ?? 1,
  });
}

/** Whether a casual game would now be an offline one, by the player's setting or for want of a server. */
export const dealsOffline = () => (settings.playOffline || connection.lost) && canPlayOffline();

/**
 * Asks the server for a casual game, unless that should be an offline one. If the link is lost before the answer, the
 * request is withdrawn and an offline game stands in.
 * @param {(signal: AbortSignal) => Promise<View>} fromServer @param {() => Promise<View>} offline
 * @param {AbortSignal} signal @returns {Promise<View>}
 */
export function serverOrOffline(fromServer, offline, signal) {
  if (dealsOffline()) return offline();
  const asking = new AbortController();
  signal.addEventListener("abort", () => asking.abort(), { signal: asking.signal });
  if (signal.aborted) asking.abort();
  return new Promise((resolve, reject) => {
    const giveUp = () => {
      asking.abort();
      resolve(offline());
    };
    connection.on("offline", () => dealsOffline() && giveUp(), asking.signal);
    fromServer(asking.signal)
      .then(resolve, reject)
      .finally(() => asking.abort());
  });
}
