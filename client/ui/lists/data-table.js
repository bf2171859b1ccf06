// Rows of figures, such as leaderboards and standings.

/** @import { Child } from "../dom.js" */
import { t } from "../../locales/text.js";
import { h } from "../dom.js";

/** Something that a narrow screen does without. @param {"th" | "td" | "span"} kind @param {Child} content */
export const ifWide = (kind, content) => h(kind, { class: "if-wide" }, content);

/** @param {string} label @param {Child[]} headings @param {HTMLElement[]} rows */
export function dataTable(label, headings, rows) {
  const cells = headings.map((heading) => (heading instanceof Node ? heading : h("th", {}, heading)));
  return h(
    "table",
    { class: "data", "aria-label": label },
    cells.length > 0 && h("thead", {}, h("tr", {}, cells)),
    h("tbody", {}, rows),
  );
}

export const rankHeading = () => h("th", { class: "rank-heading", "aria-label": t("Rank") }, "#");

/** @param {number} rank @param {boolean} medals Whether the first three get one. @param {number} place Among people. */
export const rankCell = (rank, medals, place = rank) =>
  h("td", {}, h("span", { class: "rank", "data-medal": medals && place <= 3 && place }, rank));

/** A row that follows its first link, wherever it is pressed. A player's name counts only if there is no other. @param {HTMLElement[]} cells */
export function linkedRow(...cells) {
  /** @param {{target: Element}} event */
  const onclick = ({ target }) =>
    !target.closest("a") &&
    [...row.querySelectorAll("a")].find((link, _, all) => all.length === 1 || !link.matches(".player"))?.click();
  /** @type {HTMLTableRowElement} */
  const row = h("tr", { class: "linked", onclick }, cells);
  return row;
}
