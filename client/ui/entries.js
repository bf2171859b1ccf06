// What a place is built from: entries that lead to its screens, and sections that show something of them.

import { h, setText } from "./dom.js";
import { icon } from "./icons.js";
/** @import { Child } from "./dom.js" */
import { unlessBarred } from "./players/barred.js";

/**
 * @typedef {object} Entry
 * @property {string} path
 * @property {string} label
 * @property {string} icon
 * @property {string} [note] A few words under the label.
 * @property {() => Promise<string | false>} [news] Asks the server what is happening there, to show beside the label.
 * @property {boolean} [competes] A barred player is not offered it.
 */

/** The first entry is the place's main one. The list shows at once, and its news follows. @param {Entry[]} entries */
export const entryList = (entries) => h("ul", { class: "entries" }, entries.map(entryRow));

/** @param {Entry} entry */
function entryRow(entry) {
  const news = h("span", { class: "tag open" });
  entry.news?.().then(
    (text) => setText(news, text || ""),
    () => {}, // The entry works without its news.
  );
  const words = h("span", {}, h("strong", {}, entry.label), entry.note && [" ", h("small", {}, entry.note)]);
  const row = h("li", {}, h("a", { href: entry.path }, icon(entry.icon), words, " ", news, icon("next")));
  return entry.competes ? unlessBarred(row) : row;
}

/** A section whose title leads to the screen that has the rest. @param {string} title @param {string | null} path @param {(Child | Child[])[]} content */
export const section = (title, path, ...content) =>
  h(
    "section",
    { class: "glance" },
    h("h2", {}, path ? h("a", { href: path }, title, icon("next")) : title),
    ...content,
  );
