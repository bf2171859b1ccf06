// What each of the puzzles' addresses asks the server for.

/** @import { PuzzleView, Requests } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */
import { currentPath } from "../../browser/address.js";
import { connection } from "../../browser/server.js";
import { recall } from "../../browser/storage.js";
import { t } from "../../locales/text.js";
import { localDay } from "../boards/today.js";
import { lastChoice } from "../play/dealing.js";
import { THEMES } from "./words.js";

/**
 * @typedef {object} Series
 * @property {string} title
 * @property {() => Promise<PuzzleView>} ask
 * @property {string} next The address of the puzzle after this one.
 * @property {boolean} [eitherDraw] The player may change the draw at any time.
 */

/** That of the player's games, until they choose one for puzzles. */
const chosenDraw = () => /** @type {1 | 3} */ (recall("puzzle-draw") ?? lastChoice().rules.draw);

/** @param {Screen} screen @returns {Series} */
export function seriesAt({ query }) {
  const [draw, series] = [chosenDraw(), currentPath().split("/")[2]];
  if (series === "daily") {
    const ask = () => connection.request("puzzle_daily", { today: localDay() });
    return { title: t("Daily puzzle"), ask, next: "/puzzles" };
  }
  if (series === "streak")
    return {
      title: t("Puzzle streak"),
      ask: () => connection.request("puzzle_streak", { draw }),
      next: "/puzzles/streak",
    };
  const name = query.get("theme") ?? "";
  const theme = Object.hasOwn(THEMES, name) ? /** @type {Requests["puzzle"]["theme"]} */ (name) : null;
  return {
    title: theme ? THEMES[theme].name : t("Puzzles"),
    ask: () => connection.request("puzzle", { draw: theme === "shift" ? 3 : draw, theme }),
    next: theme ? `/puzzles?theme=${theme}` : "/puzzles",
    eitherDraw: theme !== "shift",
  };
}
