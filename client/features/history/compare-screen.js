/** @import { Attempt } from "../../browser/links.js" */
/** @import { GameInfo } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */

import { navigate, showAddress } from "../../browser/address.js";
import { boardPath, comparePath, dealPath, replayPath } from "../../browser/links.js";
import { connection } from "../../browser/server.js";
import { highPointOf } from "../../game/ranking.js";
import { cardCount, dealName, duration, rulesName } from "../../game/words.js";
import { fromServer } from "../../locales/from-server.js";
import { t } from "../../locales/text.js";
import { lineChart, swatch } from "../../ui/chart.js";
import { button, linkButton, picker } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { dataTable, ifWide, linkedRow } from "../../ui/lists/data-table.js";
import { emptyState, page, withMasthead } from "../../ui/page.js";
import { isolated, plainName, playerName } from "../../ui/players/names.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { HIGH_POINT, reach } from "../../ui/summaries.js";
import { showRefusal } from "../../ui/toast.js";
import { costOf } from "../replay/gate.js";
import { contestLink, contestOf, outcomeTag, plainSummary } from "../replay/played-for.js";
import { stepsPlayed } from "../replay/steps.js";
import { ownAttempts } from "./attempts.js";
import { divergenceOf, showDivergence } from "./divergence.js";

stylesheet("/features/history/history.css");

/** @typedef {Attempt & {info: GameInfo, points: number[][]}} Side */

/** @param {Attempt} attempt */
const keyOf = ({ game, attempt }) => `${game}-${attempt}`;

/** `/compare/GAME-1/GAME-2`. Without a second attempt, it picks one. @param {Screen} screen */
export async function show({ main, params, signal }) {
  const first = await sideOf(params.first);
  const { deal, rules } = first.info;
  if (!deal) throw new Error(fromServer(String(first.info.closed)));
  const rivals = await rivalsOf(first, deal);
  const secondKey = params.second ?? rivals[0]?.[0];
  const sides = secondKey ? [first, await sideOf(secondKey)] : [first];
  if (sides.some(({ info }) => info.deal !== deal || info.practice))
    throw new Error(t("Only attempts that start from the same deal can be compared."));
  if (secondKey) showAddress(comparePath(...sides));
  if (secondKey && !rivals.some(([key]) => key === secondKey))
    rivals.unshift([secondKey, plainName(sides[1].info.player)]);

  const choose = (/** @type {string} */ key) => navigate(`${comparePath(first)}/${key}`, { replace: true });
  const chart = h("div", { class: "progress" }, progressChart(sides, null));
  const divergence = h("section");
  const again = linkButton(t("Play this deal"), dealPath(deal, rules), { kind: "primary" });
  const sheet = page(
    t("Compare attempts"),
    secondKey && h("div", { class: "filters" }, picker(t("Compare with"), rivals, secondKey, choose)),
    figuresTable(sides),
    h("p", { class: "note" }, HIGH_POINT),
    chart,
    secondKey ? divergence : emptyState(t("There is no other attempt on this deal to compare it with yet."), again),
  );
  const board = linkButton(t("Leaderboard"), boardPath(deal, rules), { icon: "trophy" });
  main.append(withMasthead(sheet, `${dealName(deal)} · ${rulesName(rules)}`, board));
  if (!secondKey) return;

  const reveal = async () => {
    const found = divergenceOf(await Promise.all(sides.map(({ game, attempt }) => stepsPlayed(game, attempt))));
    chart.replaceChildren(progressChart(sides, found.move));
    showDivergence(divergence, found, sides.map(nameOf), signal);
  };
  const closed = sides.find(({ info }) => info.closed)?.info.closed;
  const cost = costOf(...sides.map(({ info }) => info));
  if (!closed && !cost) return reveal();
  divergence.append(h("h2", {}, t("Where they parted")), h("p", {}, closed ? fromServer(closed) : cost));
  if (!closed) divergence.append(button(t("Show it anyway"), () => reveal().catch(showRefusal), { icon: "eye" }));
}

/** @param {string} key @returns {Promise<Side>} */
async function sideOf(key) {
  const [game, number] = key.split("-");
  const attempt = Number(number) || 1;
  const [info, { points }] = await Promise.all([
    connection.request("game_info", { game }),
    connection.request("progress", { game, attempt }),
  ]);
  return { game, attempt, info, points };
}

/** The player's own other attempts, then the best of everyone else's, as options. @param {Side} side @param {string} deal */
async function rivalsOf(side, deal) {
  const { rules } = side.info;
  const [own, board] = await Promise.all([
    ownAttempts(deal, rules),
    connection.request("leaderboard", { deal, rules, board: "best" }),
  ]);
  const others = board.entries.filter(({ player }) => player.id !== connection.player?.id);
  return [
    ...own.map((result) => [keyOf(result), t("You: {result}", { result: plainSummary(result) })]),
    // An option cannot hold a <bdi>; these marks isolate the name instead.
    ...others.map((entry) => [keyOf(entry), `${isolated(plainName(entry.player))}: ${plainSummary(entry)}`]),
  ].filter(([key]) => key !== keyOf(side));
}

/** @param {Side} side @param {number} index @param {Side[]} sides */
function nameOf({ info, attempt }, index, sides) {
  const oneself = sides.length > 1 && sides[0].info.player.id === sides[1].info.player.id;
  const which =
    sides[0].game === sides[1]?.game ? t("attempt {attempt}", { attempt }) : t("game {number}", { number: index + 1 });
  return h("span", {}, playerName(info.player), oneself && `, ${which}`);
}

/** @param {Side[]} sides */
function figuresTable(sides) {
  const rows = sides.map((side, index) => {
    const { game, attempt, info, points } = side;
    const result = info.results.find((each) => each.attempt === attempt);
    const figures = result ?? highPointOf(points);
    const contest = contestOf(info, attempt);
    const event =
      contest &&
      !info.house &&
      h("small", {}, contestLink(contest), " ", outcomeTag(contest, result ? "resigned" : info.status));
    const cards = contest ? cardCount(figures.foundation_cards) : reach(figures);
    return linkedRow(
      h("td", {}, swatch(index)),
      h("td", { class: "subject" }, h("a", { href: replayPath(game, attempt) }, nameOf(side, index, sides)), event),
      ...[cards, duration(figures.elapsed_ms), figures.moves].map((figure) => h("td", {}, figure)),
      ifWide("td", result?.undos ?? "–"),
    );
  });
  const headings = [
    h("td"),
    h("th", { class: "subject" }, t("Player")),
    t("Result"),
    t("Time"),
    t("Moves"),
    ifWide("th", t("Undos")),
  ];
  return dataTable(t("Attempts"), headings, rows);
}

/** @param {Side[]} sides @param {number | null} divergesAt */
function progressChart(sides, divergesAt) {
  const lines = sides.map((side, index) => ({
    name: nameOf(side, index, sides),
    points: side.points.map(([, moves, cards]) => [moves, cards]),
  }));
  return lineChart({
    label: t("Cards on the foundations after each move. The table above has the results."),
    lines,
    x: { name: t("Move") },
    y: { name: t("Cards on the foundations"), ticks: [0, 13, 26, 39, 52] },
    mark: divergesAt ? { x: divergesAt, label: t("Parted") } : undefined,
  });
}
