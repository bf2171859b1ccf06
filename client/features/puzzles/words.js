// How themes and solutions are put to a player.

/** @import { Action, BoardView, Debrief, Reason } from "../../net/messages.js" */
import { FOUNDATIONS, pileHolding, pilesOf } from "../../game/piles.js";
import { theCard } from "../../locales/cards.js";
import { numeral, t } from "../../locales/text.js";

/** @type {Record<string, {name: string, idea: string}>} */
export const THEMES = {
  split: { name: t("Split a run"), idea: t("Part of a run can move, to uncover a card.") },
  back: { name: t("Take a card back"), idea: t("A card can come down from its foundation.") },
  king: { name: t("Make room for a King"), idea: t("An empty column takes a King.") },
  shift: { name: t("Shift the stock"), idea: t("In draw 3, taking one card changes which others come up.") },
  order: { name: t("Order of play"), idea: t("Not every card that fits should be played.") },
};

/** @param {string[]} themes */
export const themeNames = (themes) => themes.map((theme) => THEMES[theme].name).join(" · ");

/** @param {number} points */
export const ratingPoints = (points) => numeral(points, { useGrouping: false });

/** What the solution turns on. @param {Debrief} debrief */
export function ideaOf({ themes, trap }) {
  if (!trap?.card) return THEMES[themes[0]].idea;
  const card = theCard(trap.card);
  return FOUNDATIONS.includes(trap.to ?? "")
    ? t("Playing whatever fits goes wrong by sending the {card} home.", { card })
    : t("Playing whatever fits goes wrong by moving the {card} to a column.", { card });
}

/** A move of a solution. @param {Action} move @param {BoardView} before @param {boolean} drawn */
export function moveWords({ card = "", to = "" }, before, drawn) {
  const piles = pilesOf(before);
  const [from, base] = [pileHolding(piles, card) ?? "", piles[to].at(-1)];
  const cards = { card: theCard(card), base: base ? theCard(base) : "" };
  if (FOUNDATIONS.includes(to))
    return drawn ? t("Draw to the {card} and send it home.", cards) : t("Send the {card} home.", cards);
  if (!base)
    return drawn
      ? t("Draw to the {card} and put it in an empty column.", cards)
      : t("Put the {card} in an empty column.", cards);
  if (drawn) return t("Draw to the {card} and put it on the {base}.", cards);
  if (FOUNDATIONS.includes(from)) return t("Take the {card} back, onto the {base}.", cards);
  const splits = from !== "waste" && piles[from][piles[from].indexOf(card) - 1];
  return splits ? t("Split the run: move the {card} to the {base}.", cards) : t("Put the {card} on the {base}.", cards);
}

/** @param {Reason} reason */
export function reasonWords({ why, card, onto }) {
  const cards = { card: card ? theCard(card) : "", base: onto ? theCard(onto) : "" };
  return {
    base: t("The {card} will go on it.", cards),
    follows: t("The {card} will follow it home.", cards),
    frees: t("That uncovers the {card}.", cards),
    clears: t("That clears the {base} for the {card}.", cards),
    empties: t("That empties a column for the {card}.", cards),
    shifts: t("That shifts the stock, to bring the {card} within reach.", cards),
    turns: t("A card turns up."),
  }[why];
}
