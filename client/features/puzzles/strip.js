/** @import { Piles } from "../../game/piles.js" */
/** @import { PuzzleView } from "../../net/messages.js" */
import { cardName } from "../../locales/cards.js";
import { t } from "../../locales/text.js";
import { pip } from "../../table/deck/glyphs.js";
import { painted, use } from "../../table/deck/shapes.js";
import { h, setChildren, svg } from "../../ui/dom.js";
import { stockOrder } from "./stock-order.js";

/**
 * The stock in order, as small cards. A tap on one draws until it is on top of the waste.
 * @param {PuzzleView} puzzle @param {(times: number) => void} drawSoOften
 */
export function strip({ board, stock, draw }, drawSoOften) {
  const order = [...board.waste, ...stock];
  const element = h("div", { class: "strip", role: "group", "aria-label": t("The stock in order"), "data-draw": draw });
  element.classList.toggle("short", order.length <= 12);
  /** @type {ReturnType<typeof stockOrder>} */
  let left = [];
  /** @param {string} card */
  const drawTo = (card) => drawSoOften(left.find((each) => each.card === card)?.draws ?? 0);
  const chips = Object.fromEntries(order.map((card) => [card, chip(card, () => drawTo(card))]));

  /** @param {Piles} piles */
  const show = (piles) => {
    left = stockOrder(order, piles, draw);
    for (const { card, draws } of left) {
      chips[card].setAttribute("aria-disabled", String(draws === undefined));
      chips[card].setAttribute("aria-current", String(draws === 0));
    }
    setChildren(
      element,
      left.map(({ card }) => chips[card]),
    );
  };
  return { element, show };
}

/** @param {string} card @param {() => void} onclick */
function chip(card, onclick) {
  const art = painted(`suit-${card[1]}`, use(card[0], 30, 27, 0.95), pip(card[1], 30, 72, 36));
  const picture = svg("svg", { class: "deck-card", viewBox: "0 0 60 96", "aria-hidden": "true" }, art);
  return h("button", { type: "button", "aria-label": cardName(card), "data-stock-card": card, onclick }, picture);
}
