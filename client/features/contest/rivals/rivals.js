// Everyone's progress, live: beside the table, or on a page of its own.

import { wantsMotion } from "../../../browser/settings.js";
import { moveCount } from "../../../game/words.js";
/** @import { Runner } from "./progress.js" */
import { t } from "../../../locales/text.js";
import { openDialog } from "../../../ui/dialog.js";
import { h, setText } from "../../../ui/dom.js";
import { houseFace } from "../../../ui/players/house-faces.js";
import { houseName, plainName } from "../../../ui/players/names.js";
import { stylesheet } from "../../../ui/stylesheet.js";
import { isMe, outcomeOf } from "../words.js";
import { byPlace } from "./progress.js";

stylesheet("/features/contest/rivals/rivals.css");

/** On a phone there are this many cells, in rows of three. In a larger race the last opens the whole list. */
const CELLS = 6;

/** One racer's line. Its elements are kept between updates, so that its bar can be animated. */
class Row {
  #rank = h("span", { class: "position" });
  #name = h("bdi");
  #cards = h("span");
  #note = h("span");
  #now = h("span", { class: "current" });
  #down = h("span", { class: "down" });
  #moves = h("span", { class: "moves" });
  #outcome = h("span", { class: "outcome" });
  #bar = h("span");

  /** @param {Runner} runner */
  constructor(runner) {
    this.element = h(
      "li",
      { class: "rival", "data-racer": runner.player.id, "data-own": isMe(runner) },
      this.#rank,
      h("span", { class: "name" }, runner.level ? houseFace(runner.level) : null, this.#name),
      h("b", { class: "home" }, this.#cards, h("span", { class: "unseen" }, " ", t("of 52 cards home"))),
      h("span", { class: "details" }, this.#note, this.#outcome, this.#now, this.#down, this.#moves),
      h("span", { class: "track" }, this.#bar),
    );
  }

  /** @param {Runner} runner @param {number} rank @param {boolean} near */
  show(runner, rank, near) {
    const { foundation_cards, high, down, moves, status, connected, note } = runner;
    const most = high.foundation_cards;
    setText(this.#rank, most ? String(rank) : "–");
    setText(this.#name, isMe(runner) ? t("You") : runner.level ? houseName(runner.level) : plainName(runner.player));
    setText(this.#cards, String(most));
    setText(this.#now, foundation_cards < most ? t("High point, now {cards}", { cards: foundation_cards }) : "");
    setText(this.#note, note ?? "");
    setText(this.#outcome, outcomeOf(runner));
    setText(this.#down, note || status === "won" ? "" : t("{number} down", { number: down }));
    setText(this.#moves, note ? "" : moveCount(moves));
    this.#bar.style.transform = `translateX(${(most / 52 - 1) * 100}%)`;
    Object.assign(this.element.dataset, { state: status, connected, near, place: most ? runner.place : null });
  }
}

/** The racers, the leader first. */
export class RivalList {
  element = h("ol", { class: "rival-list" });
  /** @type {Map<string, Row>} */
  #rows = new Map();

  /** @param {Runner[]} runners */
  show(runners) {
    const order = runners.toSorted(byPlace);
    const near = nearest(order);
    const elements = order.map((runner, index) => {
      const row = this.#rows.get(runner.player.id) ?? new Row(runner);
      this.#rows.set(runner.player.id, row);
      row.show(runner, index + 1, near.includes(index));
      return row.element;
    });
    if (elements.some((element, index) => element !== this.element.children[index])) this.#reorder(elements);
  }

  /** @param {HTMLElement[]} elements */
  #reorder(elements) {
    const before = elements.map((element) => element.getBoundingClientRect());
    this.element.replaceChildren(...elements);
    if (!wantsMotion()) return;
    const after = elements.map((element) => element.getBoundingClientRect());
    for (const [index, { x, y, width }] of before.entries()) {
      const from = `translate(${x - after[index].x}px, ${y - after[index].y}px)`;
      if (width) elements[index].animate({ transform: [from, "none"] }, { duration: 300, easing: "ease-out" });
    }
  }
}

/** The indices that a phone has room for: the leader's, and those around the player's own. @param {Runner[]} order */
function nearest(order) {
  const own = order.findIndex(isMe);
  const distance = (/** @type {number} */ index) => (index ? Math.abs(index - own) : 0);
  const indices = [...order.keys()].sort((a, b) => distance(a) - distance(b));
  return order.length > CELLS ? indices.slice(0, CELLS - 1) : indices;
}

/**
 * Keeps room beside the table for this many racers. Call it before the table is drawn, since a change of size would cut
 * the dealing short. Add `element` to `main` afterwards.
 * @param {HTMLElement} main @param {number} size
 */
export function rivalsPanel(main, size, title = t("Racers")) {
  const note = h("p", { class: "rivals-note" });
  main.dataset.rivals = size > CELLS ? "crowd" : size > CELLS / 2 ? "several" : "few";
  const [list, whole] = [new RivalList(), new RivalList()];
  /** @type {Runner[]} */
  let latest = [];
  const onclick = () => {
    openDialog(t("All racers"), h("div", { class: "rivals-sheet", tabindex: 0 }, whole.element));
    whole.show(latest);
  };
  const all =
    size > CELLS && h("button", { type: "button", class: "all-rivals", onclick }, t("All {size} racers", { size }));
  const heading = h("h2", {}, h("span", {}, title), h("span", {}, t("Cards home")));
  const element = h("section", { class: "rivals", "aria-label": title, tabindex: 0 }, heading, list.element, all, note);
  /** @param {Runner[]} runners */
  const show = (runners) => {
    latest = runners;
    list.show(runners);
    if (whole.element.isConnected) whole.show(runners);
  };
  return { element, note, show };
}
