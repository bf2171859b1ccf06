/** @import { Child } from "../../ui/dom.js" */
/** @import { Entry } from "../../ui/entries.js" */
/** @import { Screen } from "../../ui/page.js" */

import { reviewPath } from "../../browser/links.js";
import { connection } from "../../browser/server.js";
import { t, tc } from "../../locales/text.js";
import { entryList, section } from "../../ui/entries.js";
import { page } from "../../ui/page.js";
import { lessons, mistakes } from "../coach/learning.js";
import { shelf } from "../history/shelf.js";
import { PUZZLE_ENTRIES, themesSection } from "../puzzles/entries.js";

/** @type {Entry[]} */
const ENTRIES = [
  ...PUZZLE_ENTRIES,
  { path: "/guide", label: t("Guided game"), icon: "play", note: t("Learn as you play") },
  { path: "/help", label: t("How to play"), icon: "help" },
];

/** What follows the entries. One that has nothing to show returns false. @type {(() => Promise<Child>)[]} */
const SECTIONS = [mistakes, themesSection, lessons, reviews];

/** `/learn`. @param {Screen} screen */
export async function show({ main }) {
  const sheet = main.appendChild(page(tc("tab", "Learn"), entryList(ENTRIES)));
  sheet.classList.add("narrow");
  for (const part of await Promise.all(SECTIONS.map((build) => build()))) if (part instanceof Node) sheet.append(part);
}

async function reviews() {
  const { games } = await connection.request("list_games", { status: "finished", begun: true });
  const open = games.filter(({ closed, moves }) => !closed && moves > 0);
  const latest = shelf(open, ({ game, attempt }) => reviewPath(game, attempt));
  return open.length > 0 && section(t("Review a game"), "/games?status=finished", latest);
}
