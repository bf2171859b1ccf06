/** @import { Entry, HouseMark, Leaderboard, Requests, Rules } from "../../net/messages.js" */
/** @import { Par } from "./par.js" */
import { keepInAddress } from "../../browser/address.js";
import { comparePath, ghostPath, parGhostPath, replayPath, rulesIn } from "../../browser/links.js";
import { rulebook } from "../../browser/server.js";
import { leadOf } from "../../game/ranking.js";
import { drawName, duration, signed } from "../../game/words.js";
import { t, tn } from "../../locales/text.js";
import { button, dotted, iconLink, picker, tabs, tag, toggle } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { howRankingWorks, tableFoot } from "../../ui/explainer.js";
import { dataTable, ifWide, linkedRow, rankCell, rankHeading } from "../../ui/lists/data-table.js";
import { entriesOf, Listing } from "../../ui/lists/listing.js";
import { followingFilter } from "../../ui/players/following-filter.js";
import { houseFace } from "../../ui/players/house-faces.js";
import { houseName, plainName, playerLink } from "../../ui/players/names.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { programTag } from "../../ui/summaries.js";
import { parOf } from "./par.js";

stylesheet("/features/boards/boards.css");

const DRAWS = { 1: drawName(1), 3: drawName(3) };
const BOARDS = { first: t("First attempts"), best: t("Best attempts") };
/** @type {Record<string, {name: string, choice: string, of: (result: Entry | HouseMark) => string}>} What a board can be sorted by. */
const MEASURES = {
  time: { name: t("Time"), choice: t("By time"), of: (result) => duration(result.elapsed_ms) },
  moves: { name: t("Moves"), choice: t("By moves"), of: (result) => String(result.moves) },
  score: { name: t("Score"), choice: t("By score"), of: (result) => signed(result.score) },
};
const RULES = [
  t("More cards home rank higher, then less time. A game counts at the moment when it first had its most cards home."),
  t(
    "The table shows first attempts. You have one on each deal, in whichever draw you play first. A hint voids it, and so does a move in another game of that deal, or watching one.",
  ),
  t("Later tries are under More views, as best attempts. One is assisted if its player had been shown the deal."),
  t("The par is the best result of five programs. They see no hidden card, play at a person's pace, and take no rank."),
];

/** A deal's leaderboard: a table for each draw, with the other views folded away. The choice is kept in the address. */
export class Board {
  #listing = new Listing("leaderboard", (pages) => this.#draw(pages));
  /** @type {Promise<Par | null>} */
  #par = Promise.resolve(null);

  /** @param {string} deal @param {URLSearchParams} query @param {(rules: Rules) => unknown} onRules Told of each choice of options. */
  constructor(deal, query, onRules) {
    this.deal = deal;
    this.onRules = onRules;
    this.rules = /** @type {Rules} */ ({ draw: 1, scoring: "standard", passes: null, ...rulesIn(query) });
    this.view = {
      board: query.get("board") ?? "first",
      sort: query.get("sort") ?? "time",
      programs: query.get("programs"),
      following: query.get("following"),
    };
    const draws = tabs(t("Draw"), DRAWS, String(this.rules.draw), (cards) =>
      this.#choose({ draw: cards === "3" ? 3 : 1 }, {}),
    );
    const circle = followingFilter(Boolean(this.view.following), (only) =>
      this.#choose({}, { following: only ? "only" : null }),
    );
    const views = this.#otherViews();
    const unfold = () => {
      views.hidden = false;
      views.querySelector("input")?.focus();
      more.remove();
    };
    const more = button(t("More views"), unfold, { kind: "quiet", icon: "settings" });
    const foot = tableFoot(views.hidden && more, howRankingWorks(...RULES));
    this.element = h(
      "section",
      { class: "board" },
      h("div", { class: "filters" }, draws, circle),
      views,
      this.#listing.element,
      foot,
    );
  }

  /** Shows the board that the address names. It does not wait for the par. */
  open() {
    return Promise.all([this.onRules(this.rules), this.#load()]);
  }

  /** They start unfolded if the address names one of them. */
  #otherViews() {
    const [{ board, sort, programs }, { passes }] = [this.view, this.rules];
    const limits = [...new Set([1, 2, 3, passes ?? 1])].map((limit) => [
      String(limit),
      tn("{count} pass", "{count} passes", limit),
    ]);
    const sorts = Object.entries(MEASURES).map(([sort, { choice }]) => [sort, choice]);
    const onchange = () => this.#choose({}, { programs: this.view.programs ? null : "shown" });
    return h(
      "div",
      { class: "filters", hidden: board === "first" && sort === "time" && !passes && !programs },
      tabs(t("Board"), BOARDS, board, (board) => this.#choose({}, { board })),
      picker(t("Passes"), [["", t("∞ passes")], ...limits], String(passes ?? ""), (limit) =>
        this.#choose({ passes: Number(limit) || null }, {}),
      ),
      picker(t("Sort by"), sorts, sort, (sort) => this.#choose({}, { sort })),
      toggle(t("Show programs"), "", { checked: Boolean(programs), onchange }),
    );
  }

  #load() {
    const { deal, rules, view } = this;
    // If the address names a board or an order that does not exist, the server refuses it.
    const fields = /** @type {Requests["leaderboard"]} */ ({
      deal,
      rules,
      ...view,
      programs: Boolean(view.programs),
      following: Boolean(view.following),
    });
    const loading = this.#listing.load(fields);
    this.#par = parOf(deal, rules);
    return loading;
  }

  /** @param {Partial<Rules>} rules @param {Record<string, string | null>} view */
  #choose(rules, view) {
    if (Object.keys(rules).length) {
      this.rules = { ...this.rules, ...rules };
      this.onRules(this.rules);
    }
    Object.assign(this.view, view);
    keepInAddress({ ...rules, ...view });
    this.#load();
  }

  /** @param {Leaderboard[]} pages */
  #draw(pages) {
    const { own, total, sort } = pages[pages.length - 1];
    const entries = entriesOf(pages, own);
    const people = entriesOf(pages).flatMap(({ program, player }) => (program ? [] : player.id));
    const rows = entries.map((entry) => this.#row(entry, people.indexOf(entry.player.id) + 1, own));
    const table = dataTable(t("Leaderboard"), headings(sort), rows);
    /** Above 0 if `a` is ahead. @param {Entry | HouseMark} a @param {Entry | HouseMark} b */
    const lead = (a, b) => leadOf(rulebook, a, b, sort)?.lead ?? 0;
    this.#par.then((par) => {
      const marks = !par ? [] : this.view.programs ? par.marks : [par.best];
      for (const mark of marks.toSorted((a, b) => lead(b, a) || b.level - a.level)) {
        const behind = rows[entries.findIndex((entry) => lead(mark, entry) > 0)];
        table.tBodies[0].insertBefore(this.#houseRow(mark, mark === par?.best), behind ?? null);
      }
    });
    return total || this.view.following ? table : [table, h("p", { class: "vacancy" }, t("First place is free."))];
  }

  /** @param {Entry} entry @param {number} place Among the people listed, or 0. @param {Entry | null} own */
  #row(entry, place, own) {
    const { game, attempt, rank, undos, pauses } = entry;
    const isOwn = entry.player.id === own?.player.id;
    const name = playerLink(entry.player);
    const replay = t("Replay: {name}", { name: plainName(entry.player) });
    const tags = [isOwn && tag(t("You"), "open"), entry.program && programTag(), entry.assisted && tag(t("Assisted"))];
    const notes = dotted(
      undos > 0 && tn("{count} undo", "{count} undos", undos),
      pauses > 0 && tn("{count} pause", "{count} pauses", pauses),
    );
    const row = linkedRow(
      rankCell(rank, entry.won && place > 0, place),
      h("td", { class: "subject" }, name, ...tags.map((label) => label && [" ", label]), h("small", {}, notes)),
      ...figureCells(entry, this.view.sort),
      h(
        "td",
        {},
        iconLink(replay, "play", replayPath(game, attempt)),
        ifWide("span", iconLink(t("Compare"), "chart", own && !isOwn ? comparePath(own, entry) : comparePath(entry))),
        iconLink(t("Race this ghost"), "ghost", ghostPath(this.deal, this.rules, game, attempt)),
      ),
    );
    row.classList.toggle("own", isOwn);
    return row;
  }

  /** @param {HouseMark} mark @param {boolean} isPar */
  #houseRow(mark, isPar) {
    return h(
      "tr",
      { class: "house" },
      h("td", {}, houseFace(mark.level)),
      h(
        "td",
        { class: "subject" },
        houseName(mark.level),
        isPar && [" ", tag(t("Par"), "open")],
        h("small", {}, t("Program")),
      ),
      figureCells(mark, this.view.sort),
      h("td", {}, isPar && iconLink(t("Race the par"), "ghost", parGhostPath(this.deal, this.rules))),
    );
  }
}

/** @param {string} sort */
function headings(sort) {
  const measures = Object.entries(MEASURES).map(([measure, { name }]) =>
    measure === sort
      ? h("th", { "aria-sort": sort === "score" ? "descending" : "ascending" }, name)
      : ifWide("th", name),
  );
  return [rankHeading(), h("th", { class: "subject" }, t("Player")), t("Cards"), ...measures, h("td")];
}

/** @param {Entry | HouseMark} result @param {string} sort */
const figureCells = (result, sort) => [
  h("td", {}, result.foundation_cards),
  ...Object.entries(MEASURES).map(([measure, { of }]) =>
    measure === sort ? h("td", {}, h("strong", {}, of(result))) : ifWide("td", of(result)),
  ),
];
