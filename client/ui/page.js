/** @import { Child } from "./dom.js" */
import { h } from "./dom.js";

/** @param {string} title */
export function setTitle(title) {
  document.title = `${title} · Klondike`;
}

/** A sheet of paper on the felt, for any screen but the table. @param {string} title @param {(Child | Child[])[]} content */
export function page(title, ...content) {
  setTitle(title);
  return h("div", { class: "page" }, h("h1", {}, title), ...content);
}

/** What stands where there is nothing to show, with a way on. @param {string} text @param {Child} [action] */
export const emptyState = (text, action) => h("div", { class: "empty" }, h("p", {}, text), action);
