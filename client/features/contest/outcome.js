/** @import { Child } from "../../ui/dom.js" */
import { actions } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { page } from "../../ui/page.js";
import { stylesheet } from "../../ui/stylesheet.js";

stylesheet("/features/contest/pages.css");

/**
 * The page of a race or a duel that is over. It leads with one result and one next step.
 * @param {{title: string, won: boolean, details: Child[], step: HTMLElement, other?: Child}} outcome @param {(Child | Child[])[]} content
 */
export function outcomePage({ title, won, details, step, other }, ...content) {
  const sheet = page(title, ...content);
  const words = h("div", {}, sheet.querySelector("h1"), details);
  const headline = h("div", { class: "headline", "data-won": String(won) }, icon(won ? "trophy" : "flag"), words);
  sheet.prepend(h("div", { class: "next-step" }, headline, actions(step, other)));
  sheet.classList.add("contest-page");
  return sheet;
}
