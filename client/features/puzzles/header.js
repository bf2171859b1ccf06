// A puzzle's part of the header: its title, the player's rating, and the buttons, which a phone has at its foot.

/** @import { PuzzleView } from "../../net/messages.js" */
import { drawName } from "../../game/words.js";
import { numeral, t } from "../../locales/text.js";
import { iconLink } from "../../ui/controls.js";
import { h, setChildren, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { ratingPoints } from "./words.js";

/** @param {string} name @param {string} label @param {string} emblem @param {() => unknown} onclick */
export const tool = (name, label, emblem, onclick) =>
  h("button", { type: "button", class: "tool", "data-tool": name, onclick }, icon(emblem), h("span", {}, label));

/** @param {string} title @param {PuzzleView} puzzle */
export function header(title, { draw, streak }) {
  const [points, change, length] = [h("span"), h("small"), h("dd", { "data-figure": "streak" })];
  const buttons = h("div", { class: "move-tools" });
  const element = h(
    "div",
    { class: "toolbar puzzle-bar" },
    iconLink(t("Back to Learn"), "close", "/learn"),
    h("div", { class: "puzzle-title" }, h("h1", {}, title), h("small", {}, drawName(draw))),
    h(
      "dl",
      { class: "figures scoreboard" },
      streak !== null && h("div", {}, h("dt", {}, t("Streak")), length),
      h("div", {}, h("dt", {}, t("Rating")), h("dd", { "data-figure": "rating" }, points, change)),
    ),
    buttons,
  );

  /** @param {PuzzleView} puzzle @param {HTMLElement[]} tools */
  const show = ({ rating: { before, after }, streak }, tools) => {
    const gain = (after ?? before) - before;
    setText(points, ratingPoints(after ?? before));
    setText(change, gain ? ` ${numeral(gain, { signDisplay: "always" })}` : "");
    change.dataset.tone = gain > 0 ? "right" : "wrong";
    setText(length, numeral(streak ?? 0));
    setChildren(buttons, tools);
  };
  return { element, show };
}
