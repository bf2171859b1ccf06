/** @import { Trial } from "./trial.js" */

import { t } from "../../locales/text.js";
import { h } from "../../ui/dom.js";
import { cardSign } from "../replay/steps.js";

/** The waste and the stock in draw order, as far as they had been seen. The engine went by this, so the player may too. @param {Trial} trial */
export function stockOrder({ talon, piles, withinReach, exercise }) {
  const cards = talon.map((card, at) =>
    h(
      "li",
      { class: !withinReach.has(at) && "beyond", "aria-current": at === piles.waste.length - 1 && "true" },
      card ? cardSign(card) : h("span", { role: "img", "aria-label": t("Unseen card") }, "?"),
    ),
  );
  const { draw, passes } = exercise.rules;
  const caption =
    draw === 1 && !passes ? t("The stock, in order") : t("The stock, in order. Dark cards are out of reach.");
  return [h("figcaption", {}, caption), h("ol", {}, cards)];
}
