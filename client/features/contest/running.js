// The duels and rounds whose clocks run on while the player is on another page. Each has a bar, in every tab.

/** @import { Contest } from "../../net/messages.js" */
import { contestPath } from "../../browser/links.js";
import { connection } from "../../browser/server.js";
import { recall, remember } from "../../browser/storage.js";
import { every } from "../../browser/timers.js";
import { hasEnded } from "../../game/views.js";
import { sentences, t } from "../../locales/text.js";
import { h } from "../../ui/dom.js";
import { returnBar } from "./return-bar.js";

/** @typedef {Pick<Contest, "kind" | "id" | "round"> & {game: string}} Running */

/** How often a bar asks whether its game has ended. The server tells only the pages that have the game open. */
const CHECK_MS = 5000;
/** How long the server may take to start a duel for two players whom it has paired. */
const STARTING_MS = 1500;

/** @type {Map<string, AbortController>} This tab's bars, by game. */
const shown = new Map();

/** The list is stored, so all tabs share it. */
const running = () => /** @type {Running[] | null} */ (recall("running")) ?? [];

/** @param {Running} contest */
export function noteRunning({ game, kind, id, round }) {
  if (!running().some((each) => each.game === game)) remember("running", [...running(), { game, kind, id, round }]);
  showRunning();
}

/** A duel may start in the very moment that its player stops waiting for it. They then get its bar. */
export function noteAnyDuel() {
  const look = async () => {
    const { running } = await connection.request("profile", {}, { patient: false, signal: null });
    if (running) noteRunning({ kind: "duel", id: running, game: running });
  };
  setTimeout(() => look().catch(() => {}), STARTING_MS);
}

/** @param {string} game */
export function noteEnded(game) {
  const others = running().filter((each) => each.game !== game);
  remember("running", others.length ? others : null);
  showRunning();
}

/** Makes this tab's bars agree with what is stored. */
export function showRunning() {
  const contests = running();
  for (const [game, life] of shown) if (!contests.some((each) => each.game === game)) life.abort();
  for (const contest of contests) if (!shown.has(contest.game)) showBar(contest);
}

/** @param {Running} contest */
function showBar(contest) {
  const { game, kind, id, round } = contest;
  const life = new AbortController();
  const { signal } = life;
  shown.set(game, life);
  signal.addEventListener("abort", () => shown.delete(game));
  const news = round ? t("Round {round} is under way.", { round }) : t("Your duel is under way.");
  const status = h("p", { role: "status" }, sentences(news, t("Its clock is running.")));
  const bar = returnBar(contestPath(contest), contestPath({ kind, id }), signal, status);
  const check = async () => {
    if (bar.hidden || document.hidden || !connection.online) return;
    const info = await connection.request("game_info", { game }, { signal }).catch(() => null);
    if (!info?.own || hasEnded(info)) noteEnded(game);
  };
  check();
  new MutationObserver(check).observe(bar, { attributeFilter: ["hidden"] });
  every(CHECK_MS, check, signal);
  connection.on("online", check, signal);
  connection.on("switch", () => noteEnded(game), signal);
  document.addEventListener("visibilitychange", check, { signal });
}
