/** @import { Child } from "./dom.js" */
import { site } from "../browser/site.js";
import { actions } from "./controls.js";
import { h } from "./dom.js";

/**
 * What a screen's `show` is given. Each visit has its own elements, so a late reply cannot disturb the next screen.
 * @typedef {object} Screen
 * @property {HTMLElement} main The screen's content goes here.
 * @property {HTMLElement} tools Its share of the header. The player's name is there until the screen replaces it.
 * @property {Record<string, string>} params The values of its route's `:name`s.
 * @property {URLSearchParams} query
 * @property {unknown} handover What the last screen passed to `navigate`, to spare this one a request.
 * @property {AbortSignal} signal Aborted when the player leaves: hand it to every listener.
 */

/** @param {string} title */
export function setTitle(title) {
  document.title = `${title} · ${site.name}`;
}

/** A sheet of paper on the felt, for any screen but the table. @param {string} title @param {(Child | Child[])[]} content */
export function page(title, ...content) {
  setTitle(title);
  return h("div", { class: "page" }, h("h1", {}, title), ...content);
}

/** What stands where there is nothing to show, with a way on. @param {string} text @param {Child} [action] */
export const emptyState = (text, action) => h("div", { class: "empty" }, h("p", {}, text), action);

/** Turns a page's title into a masthead. @param {HTMLElement} sheet @param {Child} note @param {Child[]} buttons */
export function withMasthead(sheet, note, ...buttons) {
  const title = h("div", {}, sheet.querySelector("h1"), note && h("p", { class: "note" }, note));
  sheet.prepend(h("div", { class: "masthead" }, title, buttons.some(Boolean) && actions(...buttons)));
  return sheet;
}
