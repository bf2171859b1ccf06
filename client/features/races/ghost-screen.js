// A race against the recorded progress of a finished attempt. Only its figures are asked for, never its cards.

import { rulesIn } from "../../browser/links.js";
import { connection, rulebook } from "../../browser/server.js";
import { settings } from "../../browser/settings.js";
import { every } from "../../browser/timers.js";
import { figuresAt, highPointOf, leadOf } from "../../game/ranking.js";
import { cardCount, duration, moveCount } from "../../game/words.js";
/** @import { HighPoint, Named, View } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */
/** @import { Point, Runner } from "../contest/rivals/progress.js" */
import { sentences, t } from "../../locales/text.js";
import { refusedAs } from "../../net/refusal.js";
import { Scoreboard } from "../../table/scoreboard.js";
import { h, setText } from "../../ui/dom.js";
import { houseName, plainName } from "../../ui/players/names.js";
import { announce, toast } from "../../ui/toast.js";
import { parOf } from "../boards/par.js";
import { byPlace, progressOf, runnerIn } from "../contest/rivals/progress.js";
import { rivalsPanel } from "../contest/rivals/rivals.js";
import { timeMargin } from "../contest/words.js";
import { dealAnew, resumeDeal } from "../play/dealing.js";
import { playGame } from "../play/game.js";
import { gameToPlay, show as playAlone, showShuffling } from "../play/play-screen.js";

/** @typedef {{player: Named, level?: number, result: HighPoint & {won: boolean}, points: Point[]}} Ghost */

const BEAT_MS = 200;
const GONE = t(
  "This challenge no longer exists. Unless the link was cut short, its player has deleted themselves, with their games.",
);

/** `/deal/ID?ghost=GAME`, or `?ghost=par`. @param {Screen} screen */
export async function show(screen) {
  showShuffling(screen);
  const ghost = await loadGhost(screen);
  if (!ghost) return playAlone(screen);
  /** @type {typeof dealAnew} */
  const dealByLink = (deal, rules) => dealAnew(deal, rules, screen.signal, undefined, screen.query.get("ghost"));
  // The par joins a game that is under way, since starting another would void a first attempt.
  const view = await gameToPlay(screen, ghost.level ? resumeDeal : dealByLink);
  if (view) raceGhost(ghost, view, screen);
}

/**
 * The ghost that an address names. If it cannot be raced, the player is told why, and it is null.
 * @param {Screen} screen @returns {Promise<Ghost | null>}
 */
async function loadGhost({ params, query }) {
  const { deal } = await connection.request("deal_info", { deal: params.deal }).catch((error) => {
    // A secret deal that nobody else has played is erased with its player.
    throw refusedAs(error, "not_found") && /^\w*[a-z]\w*$/i.test(params.deal) ? new Error(GONE) : error;
  });
  if (query.get("ghost") === "par") return parGhost(deal, query);
  try {
    const info = await connection.request("game_info", { game: query.get("ghost") ?? "" });
    if (info.deal !== deal) return without(t("That ghost played another deal."));
    const { results } = info;
    const wanted = query.get("attempt");
    const result = wanted ? results.find(({ attempt }) => String(attempt) === wanted) : results.at(-1);
    if (!result) return without(t("That attempt has no result, so it has no ghost to race."));
    const name = info.own ? t("Your ghost") : info.player.name === null ? t("A ghost") : plainName(info.player);
    return {
      player: { id: "ghost", name, account: false },
      result,
      points: await progressOf(info.game, result.attempt),
    };
  } catch (error) {
    if (refusedAs(error, "not_found", "bad_request"))
      return without(t("That ghost is gone: its game no longer exists."));
    if (refusedAs(error, "forbidden", "damaged")) return without(t("That ghost's game cannot be opened."));
    throw error;
  }
}

/** @param {string} deal @param {URLSearchParams} query @returns {Promise<Ghost | null>} */
async function parGhost(deal, query) {
  const par = await parOf(deal, rulesIn(query));
  if (!par) return without(t("The par could not be worked out just now."));
  const { best, points } = par;
  return {
    player: { id: "ghost", name: houseName(best.level), account: false },
    level: best.level,
    result: best,
    points,
  };
}

/** @param {string} why */
function without(why) {
  toast(sentences(why, t("You can play the deal alone.")));
  return null;
}

/** The ghost keeps to the game's clock: it sets off, pauses and restarts with it. @param {Ghost} ghost @param {View} view @param {Screen} screen */
function raceGhost(ghost, view, screen) {
  const { main, signal } = screen;
  const rivals = rivalsPanel(main, 2);
  main.dataset.rivals = "ghost";
  const { session } = playGame(view, screen, { ended: (notice, last) => addVerdict(notice, last, ghost) });
  main.append(rivals.element);

  const clock = new Scoreboard(signal);
  const player = /** @type {Named} */ (connection.player);
  let own = ghostAt({ ...ghost, player, level: undefined }, 0);
  let finished = true;
  const render = () => {
    clock.show(session.view);
    own = { ...own, ...runnerIn(session.view) };
    const rival = ghostAt(ghost, session.view.moves ? clock.elapsed : -1);
    const order = [rival, own].sort(byPlace);
    rivals.show(order.map((runner, index) => ({ ...runner, place: runner.status === "won" ? index + 1 : null })));
    if (rival.status === "won" && !finished)
      toast(t("The ghost has finished, in {time}.", { time: duration(rival.elapsed_ms) }));
    finished = rival.status === "won";
    setText(
      rivals.note,
      session.view.moves ? toBeat(ghost.result) : sentences(t("It starts when you do."), toBeat(ghost.result)),
    );
  };
  render();
  session.on("change", render);
  every(BEAT_MS, () => session.view.clock_running && render(), signal);
}

/** @param {Ghost} ghost @param {number} ms @returns {Runner} */
function ghostAt({ player, level, result, points }, ms) {
  const reached = points.filter(([at], index) => at <= ms || !index);
  const point = reached[reached.length - 1];
  const status = point !== points.at(-1) ? "playing" : result.won ? "won" : "resigned";
  const house = level ? { level, note: t("Program") } : {};
  return { ...figuresAt(point), high: highPointOf(reached), player, status, connected: true, place: null, ...house };
}

/** @param {Ghost["result"]} result */
function toBeat({ won, foundation_cards, elapsed_ms }) {
  const time = duration(elapsed_ms);
  if (won) return t("To beat: a win in {time}.", { time });
  return t("To beat: a high point of {cards} in {time}.", { cards: cardCount(foundation_cards), time });
}

/** @param {HTMLElement} notice @param {View} view @param {Ghost} ghost */
function addVerdict(notice, { high }, ghost) {
  const verdict = h("p", { class: "ghost-verdict" }, verdictAgainst(high, ghost.result));
  notice.querySelector("h2")?.after(verdict);
  announce(verdict.textContent ?? "");
}

/** By the order of the leaderboards. @param {HighPoint} own @param {HighPoint} ghost */
function verdictAgainst(own, ghost) {
  if (!own.foundation_cards && !ghost.foundation_cards) return t("Neither of you sent a card home.");
  const decided = leadOf(rulebook, own, ghost);
  if (!decided) return t("A dead heat with the ghost.");
  const won = decided.lead > 0;
  if (decided.figure === "elapsed_ms" && !settings.showTime)
    return won ? t("You beat the ghost on time.") : t("The ghost wins on time.");
  const margin = { foundation_cards: cardCount, elapsed_ms: timeMargin, moves: moveCount }[decided.figure](
    Math.abs(decided.lead),
  );
  return won ? t("You beat the ghost by {margin}.", { margin }) : t("The ghost wins by {margin}.", { margin });
}
