/** @import { Named, Replies, Requests } from "../../net/messages.js" */

import { keepInHistory } from "../../browser/address.js";
import { connection } from "../../browser/server.js";
import { t } from "../../locales/text.js";
import { button } from "../controls.js";
import { h, setChildren } from "../dom.js";
import { emptyState } from "../page.js";
import { withDistinctNames } from "../players/names.js";
import { showRefusal } from "../toast.js";

/**
 * The replies to a paged request, with a button for the next page. After Back it has as many pages as it had.
 * @template {"list_games" | "list_tournaments" | "leaderboard" | "tournament_table" | "mod_results" | "mod_log" | "ladder"} Type
 */
export class Listing {
  #content = h("div");
  #more = button(t("Show more"), () => this.#extend().catch(showRefusal));
  element = h("div", { class: "listing" }, this.#content, this.#more);
  /** @type {Replies[Type][]} */
  #pages = [];
  #fields = /** @type {Requests[Type]} */ ({});
  #pagesAtFirst = history.state?.pages ?? 1;

  /** @param {Type} type The request's. @param {(pages: Replies[Type][]) => Node | Node[]} draw */
  constructor(type, draw) {
    this.type = type;
    this.draw = draw;
  }

  /** Starts again from the first page. @param {Requests[Type]} fields */
  async load(fields) {
    this.#fields = fields;
    this.#pages = [];
    const [pages, wanted] = [this.#pages, this.#pagesAtFirst];
    this.#pagesAtFirst = 1;
    this.#more.hidden = true;
    try {
      do await this.#extend();
      while (pages === this.#pages && pages.length < wanted && pages.at(-1)?.next);
    } catch (error) {
      if (pages === this.#pages) this.say(/** @type {Error} */ (error).message);
    }
  }

  /** Reads the pages that are shown again, and only then replaces them. */
  async refresh() {
    const [shown, pages] = [this.#pages, /** @type {Replies[Type][]} */ ([])];
    do pages.push(await this.#readAfter(pages));
    while (shown === this.#pages && pages.length < shown.length && pages.at(-1)?.next);
    if (shown !== this.#pages) return;
    shown.splice(0, Infinity, ...pages);
    this.#show();
  }

  /** Shows why there is no list. @param {string} reason */
  say(reason) {
    this.#pages = [];
    this.#more.hidden = true;
    this.#content.replaceChildren(emptyState(reason));
  }

  async #extend() {
    const [pages, { length }] = [this.#pages, this.#pages];
    const page = await this.#readAfter(pages);
    // Meanwhile the player may have chosen another list, or pressed the button again.
    if (pages !== this.#pages || length !== pages.length) return;
    keepInHistory({ pages: pages.push(page) });
    this.#show();
  }

  /** @param {Replies[Type][]} pages */
  #readAfter(pages) {
    return connection.request(this.type, { ...this.#fields, after: pages.at(-1)?.next });
  }

  #show() {
    setChildren(this.#content, [this.draw(this.#pages)].flat());
    this.#more.hidden = !this.#pages.at(-1)?.next;
  }
}

/**
 * A ranking's entries, under names that differ. Each player has one, though a result that arrives between two pages
 * pushes a row onto both.
 * @template {{player: Named}} Entry
 * @param {{entries: Entry[]}[]} pages @param {Entry | null} [own] It comes last, unless it is listed.
 * @returns {Entry[]}
 */
export function entriesOf(pages, own) {
  const all = [...pages.flatMap(({ entries }) => entries), ...(own ? [own] : [])];
  const entries = new Map(all.map((entry) => [entry.player.id, entry]));
  // By id, so that namesakes do not swap their marks when one passes the other.
  const players = [...entries.values()].map(({ player }) => player).sort((a, b) => (a.id < b.id ? -1 : 1));
  const named = new Map(withDistinctNames(players).map((player) => [player.id, player]));
  return [...entries].map(([id, entry]) => ({ ...entry, player: named.get(id) }));
}
