/** @import { SavedGame } from "../../net/messages.js" */

import { dealName } from "../../game/words.js";
import { h } from "../../ui/dom.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { statusTag } from "../../ui/summaries.js";
import { contestOf, outcomeTag } from "../replay/played-for.js";
import { thumbnail } from "./thumbnail.js";

stylesheet("/features/history/history.css");

const SHOWN = 3;

/** The first few of these games, side by side as pictures. @param {SavedGame[]} games @param {(game: SavedGame) => string} pathOf */
export function shelf(games, pathOf) {
  /** @param {SavedGame} saved */
  const item = (saved) => {
    const name = h("span", { class: "unseen" }, `${dealName(saved.deal)} `);
    const contest = contestOf(saved, saved.attempt);
    const outcome = contest ? outcomeTag(contest, saved.status) : statusTag(saved.status);
    return h("li", {}, h("a", { href: pathOf(saved) }, thumbnail(saved.board), name, outcome));
  };
  return h("ul", { class: "shelf" }, games.slice(0, SHOWN).map(item));
}
