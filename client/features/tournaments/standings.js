// A tournament's table, which changes in place as results come in.

/** @import { Named, RoundResult, TableEntry, TournamentTable, TournamentView } from "../../net/messages.js" */
/** @import { Removed } from "./left-off.js" */
import { keepInAddress } from "../../browser/address.js";
import { replayPath } from "../../browser/links.js";
import { duration } from "../../game/words.js";
import { numeral, t } from "../../locales/text.js";
import { button, tag, toggle } from "../../ui/controls.js";
import { h, setChildren, setText } from "../../ui/dom.js";
import { howRankingWorks, tableFoot } from "../../ui/explainer.js";
import { dataTable, ifWide, rankCell, rankHeading } from "../../ui/lists/data-table.js";
import { entriesOf, Listing } from "../../ui/lists/listing.js";
import { unlessBarred } from "../../ui/players/barred.js";
import { plainName, playerName } from "../../ui/players/names.js";
import { programTag } from "../../ui/summaries.js";
import { rename } from "../account/forms.js";
import { isMe } from "../contest/words.js";
import { openEntry } from "./entry.js";
import { LeftOffList } from "./left-off.js";
import { roundNumbers } from "./rounds.js";
import { roundName } from "./words.js";

/** With more rounds than this, they have no columns even on a wide screen. */
const MOST_COLUMNS = 6;
/** The wait between two readings, for each page after the first. It keeps a long table within the rate limit. */
const REST_MS = 500;

export class Standings {
  /** @type {TableEntry[]} The lines that are shown. */
  entries = [];
  /** @type {TableEntry | null} */
  own = null;
  /** Resolves once the table may be read again. */
  rested = Promise.resolve();
  #tournament = /** @type {TournamentView} */ ({});
  #listing = new Listing("tournament_table", (pages) => this.#draw(pages));
  #pages = 0;
  /** @type {Map<string, Row>} By player. */
  #rows = new Map();
  /** @type {HTMLTableElement | undefined} */
  #table;
  #title = h("h2");
  #empty = h("p", { class: "no-contests" });
  #leftOff = new LeftOffList(() => this.refresh());
  #naming = unlessBarred(button(t("Change my name"), rename, { kind: "quiet" }));

  /** @param {URLSearchParams} query @param {() => void} refresh Reads the tournament again. */
  constructor(query, refresh) {
    this.refresh = refresh;
    this.programs = query.get("programs") === "shown";
    const onchange = () => {
      this.programs = !this.programs;
      keepInAddress({ programs: this.programs ? "shown" : null });
      this.#load().then(refresh);
    };
    this.element = h(
      "section",
      { class: "standings" },
      h("div", { class: "section-heading" }, this.#title, this.#naming),
      this.#listing.element,
      this.#leftOff.element,
      tableFoot(
        toggle(t("Show programs"), "", { checked: this.programs, onchange }),
        howRankingWorks(t("Each round counts at its high point. Most cards home wins, then least time.")),
      ),
    );
  }

  /** @param {TournamentView} tournament */
  show(tournament) {
    this.#tournament = tournament;
    setText(this.#title, tournament.state === "upcoming" ? t("Signed up") : t("Standings"));
    this.#naming.hidden = tournament.state === "over";
    return this.#pages ? this.#listing.refresh() : this.#load();
  }

  #load() {
    return this.#listing.load({ tournament: this.#tournament.tournament, programs: this.programs });
  }

  /** @param {TournamentTable[]} pages */
  #draw(pages) {
    const { own, total, left_off } = pages[pages.length - 1];
    const tournament = this.#tournament;
    // Those who were removed are named together with the rest, so that no two lines look alike.
    const removed = left_off.flatMap(({ player, why }) => (player ? [{ player, why }] : []));
    /** @type {{entries: (TableEntry | Removed)[]}[]} */
    const lists = [...pages, { entries: removed }];
    const lines = entriesOf(lists.map(withIds), own);
    const entries = lines.filter((line) => "rounds" in line);
    Object.assign(this, { entries, own });
    this.#leftOff.show(
      tournament,
      lines.filter((line) => "why" in line),
      left_off.length - removed.length,
    );
    this.#pages = pages.length;
    if (pages.length > 1) this.rested = new Promise((resolve) => setTimeout(resolve, (pages.length - 1) * REST_MS));
    if (!total) {
      setText(this.#empty, tournament.state !== "over" ? t("First place is free.") : t("Nobody is in the table."));
      return this.#empty;
    }
    const open = (/** @type {TableEntry} */ entry) => openEntry(this.#tournament, entry, this.refresh);
    this.#rows = new Map(entries.map(({ player: { id } }) => [id, this.#rows.get(id) ?? new Row(open)]));
    const medals = tournament.state === "over";
    const rows = [...this.#rows.values()].map((row, index) => row.show(entries[index], tournament, medals));
    this.#table ??= emptyTable(tournament);
    setChildren(this.#table.tBodies[0], rows);
    return this.#table;
  }
}

/**
 * A deleted player's line may come without an id. This makes one up from its place in the list.
 * @template {{player: Named}} Line @param {{entries: Line[]}} page @param {number} number
 */
const withIds = ({ entries }, number) => ({
  entries: entries.map((line, index) => ({
    ...line,
    player: { ...line.player, id: line.player.id ?? `#${number}.${index}` },
  })),
});

/** @param {TournamentView} tournament */
const columns = (tournament) => (tournament.deals > MOST_COLUMNS ? [] : roundNumbers(tournament));

/** @param {TournamentView} tournament */
function emptyTable(tournament) {
  const rounds = columns(tournament).map((number) => ifWide("th", roundName(number)));
  const player = h("th", { class: "subject" }, t("Player"));
  return dataTable(t("Standings"), [rankHeading(), player, ...rounds, t("Cards"), t("Time")], []);
}

/** One player's line. The row and its button are kept between updates, so that no press or focus is lost. */
class Row {
  #entry = /** @type {TableEntry} */ ({});
  #opener = h("button", { type: "button", class: "entrant", "aria-haspopup": "dialog" });
  #subject = h("td", { class: "subject" });
  #drawn = "";

  /** @param {(entry: TableEntry) => void} open */
  constructor(open) {
    /** @param {{target: Element}} event */
    const onclick = ({ target }) => target.closest("a") || open(this.#entry);
    this.element = h("tr", { class: "linked", onclick });
  }

  /** @param {TableEntry} entry @param {TournamentView} tournament @param {boolean} medals */
  show(entry, tournament, medals) {
    const drawn = JSON.stringify([entry, medals]);
    if (drawn === this.#drawn) return this.element;
    this.#drawn = drawn;
    this.#entry = entry;
    const { player, rank, rounds, program, foundation_cards: cards } = entry;
    const result = (/** @type {number} */ number) => rounds.find(({ round }) => round === number);
    if (this.#opener.textContent !== plainName(player)) this.#opener.replaceChildren(playerName(player));
    const tags = [
      isMe(entry) && tag(t("You"), "open"),
      program && programTag(),
      rounds.some(({ ended }) => !ended) && tag(t("Playing")),
    ];
    const each = roundNumbers(tournament).map((number) => h("span", {}, cardsIn(result(number))));
    const brief = h("small", { class: `by-round ${columns(tournament).length ? "if-narrow" : ""}` }, each);
    setChildren(this.#subject, [this.#opener, ...tags.filter((each) => each !== false), brief]);
    setChildren(this.element, [
      rank === null ? h("td", {}, "–") : rankCell(rank, medals && cards > 0),
      this.#subject,
      ...columns(tournament).map((number) => ifWide("td", roundCell(entry, result(number)))),
      h("td", {}, h("strong", {}, numeral(cards))),
      h("td", {}, cards ? duration(entry.elapsed_ms) : "–"),
    ]);
    this.element.classList.toggle("own", isMe(entry));
    this.element.dataset.player = player.id;
    return this.element;
  }
}

/** @param {RoundResult | undefined} result */
const cardsIn = (result) => (!result ? "–" : result.ended ? numeral(result.foundation_cards) : "…");

/** It leads to the replay, once there is one. @param {TableEntry} entry @param {RoundResult | undefined} result */
function roundCell({ player }, result) {
  const figures = [cardsIn(result), result?.foundation_cards ? h("small", {}, duration(result.elapsed_ms)) : null];
  if (!result?.game) return h("span", {}, figures);
  const title = t("Replay of round {round}: {name}", { round: result.round, name: plainName(player) });
  return h("a", { class: "replay", href: replayPath(result.game, 1), title }, figures);
}
