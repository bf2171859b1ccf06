// A race against the recorded progress of a finished attempt. Only its figures are asked for, never its cards.

/** @import { Player, View } from "../protocol.js" */
/** @import { Screen } from "../router.js" */
/** @import { Point, Runner } from "./messages.js" */
import { connection } from "../connection.js";
import { playGame } from "../play/game.js";
import { Scoreboard } from "../table/scoreboard.js";
import { h, setText } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { count, duration } from "../words.js";
import { figuresAt, progressOf, runnerIn } from "./progress.js";
import { rivalsPanel } from "./rivals.js";

/** @typedef {{attempt: number, won: boolean, foundation_cards: number, elapsed_ms: number, moves: number}} Result */
/** @typedef {{player: Player, result: Result, points: Point[]}} Ghost */

const BEAT_MS = 200;

/** The ghost that an address names. @param {Screen} screen @returns {Promise<Ghost>} */
export async function summon({ params, query }) {
  const info = await connection.request("game_info", { game: query.get("ghost") });
  const { deal } = await connection.request("deal_info", { deal: params.deal });
  if (info.deal !== deal) throw new Error("That ghost played another deal.");
  /** @type {Result[]} */
  const results = info.results;
  const wanted = query.get("attempt");
  const result = wanted ? results.find(({ attempt }) => String(attempt) === wanted) : results.at(-1);
  if (!result) throw new Error("That attempt has no result, so it has no ghost to race.");
  const name = info.own ? "Your ghost" : (info.player.name ?? "A ghost");
  return { player: { id: "ghost", name }, result, points: await progressOf(info.game, result.attempt) };
}

/** The ghost keeps to the game's clock: it sets off, pauses and restarts with it. @param {Ghost} ghost @param {View} view @param {Screen} screen */
export function raceGhost(ghost, view, screen) {
  const { main, signal } = screen;
  const rivals = rivalsPanel(main, 2);
  main.dataset.rivals = "ghost";
  const { session } = playGame(view, screen, { ended: (notice, last) => addVerdict(notice, last, ghost) });
  const note = h("p", { class: "ghost-note" });
  rivals.element.append(note);
  main.append(rivals.element);

  const clock = new Scoreboard(signal);
  const player = /** @type {Player} */ (connection.player);
  let own = { ...ghostAt(ghost, 0), player };
  let finished = true;
  const render = () => {
    clock.show(session.view);
    own = { ...own, ...runnerIn(session.view) };
    const rival = ghostAt(ghost, session.view.moves ? clock.elapsed : -1);
    const ahead = rival.status === "won" && (own.status !== "won" || rival.elapsed_ms < own.elapsed_ms);
    rivals.show([
      { ...own, place: own.status === "won" ? 1 + Number(ahead) : null },
      { ...rival, place: rival.status === "won" ? 2 - Number(ahead) : null },
    ]);
    if (rival.status === "won" && !finished) toast(`The ghost has finished, in ${duration(rival.elapsed_ms)}.`);
    finished = rival.status === "won";
    setText(
      note,
      `${session.view.moves ? "" : "The ghost sets off with your first move. "}To beat: ${mark(ghost.result)}.`,
    );
  };
  render();
  session.on("change", render);
  const timer = setInterval(() => session.view.clock_running && render(), BEAT_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** @param {Ghost} ghost @param {number} ms @returns {Runner} */
function ghostAt({ player, result, points }, ms) {
  const point = points.findLast(([at]) => at <= ms) ?? points[0];
  const status = point !== points.at(-1) ? "playing" : result.won ? "won" : "resigned";
  return { ...figuresAt(point), player, status, connected: true, place: null };
}

/** @param {Result} result */
const mark = ({ won, foundation_cards, elapsed_ms }) =>
  `${won ? "a win" : count(foundation_cards, "card")} in ${duration(elapsed_ms)}`;

/** @param {HTMLElement} notice @param {View} view @param {Ghost} ghost */
async function addVerdict(notice, { game, attempt }, ghost) {
  const verdict = h("p", { class: "ghost-verdict", role: "status" });
  notice.querySelector("h2")?.after(verdict);
  /** @type {{results: Result[]}} */
  const { results } = await connection.request("game_info", { game });
  const own = results.find((result) => result.attempt === attempt);
  verdict.textContent = own ? verdictOn(own, ghost.result) : "The ghost wins.";
}

/** By the order of the leaderboards. @param {Result} own @param {Result} ghost */
function verdictOn(own, ghost) {
  /** @type {[number, (margin: number) => string][]} */
  const margins = [
    [own.foundation_cards - ghost.foundation_cards, (cards) => count(cards, "card")],
    [ghost.elapsed_ms - own.elapsed_ms, (ms) => (ms < 10_000 ? `${Math.ceil(ms / 100) / 10} s` : duration(ms))],
    [ghost.moves - own.moves, (moves) => count(moves, "move")],
  ];
  const [margin, words] = margins.find(([margin]) => margin) ?? margins[0];
  if (!margin) return "A dead heat with the ghost.";
  return `${margin > 0 ? "You beat the ghost" : "The ghost wins"} by ${words(Math.abs(margin))}.`;
}
