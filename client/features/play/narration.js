/** @import { Action, View } from "../../net/messages.js" */

import { pileName } from "../../game/words.js";
import { cardName, theCard } from "../../locales/cards.js";
import { listText, sentences, t, tn } from "../../locales/text.js";

/** @type {Record<string, string>} */
const PLAIN = {
  pause: t("Game paused."),
  resume: t("Game resumed."),
  restart: t("Dealt again."),
};

/** What an action did, in words. @param {Action} action @param {View} before @param {View} after */
export function narrate({ do: verb, card, to }, before, after) {
  if (PLAIN[verb] || !after.board || !before.board) return PLAIN[verb] ?? "";
  const { stock, waste, tableau } = after.board;
  const was = before.board;
  if (verb === "draw") {
    const drawn = waste.slice(was.waste.length).map(cardName);
    if (!waste.length) return t("Recycled the waste. Pass {pass}.", { pass: after.pass });
    const drew = t("Drew {cards}.", { cards: listText(drawn) });
    return stock ? drew : sentences(drew, t("The stock is empty."));
  }
  const said = [];
  if (card && to) said.push(t("{card} to {pile}.", { card: cardName(card), pile: pileName(to) }));
  else if (verb === "auto_move")
    said.push(tn("{count} card to the foundations.", "{count} cards to the foundations.", after.moves - before.moves));
  else said.push(verb === "undo" ? t("Undone.") : t("Redone."));
  tableau.forEach(({ down, up }, index) => {
    const number = index + 1;
    const old = was.tableau[index];
    if (!up.length && old.up.length) said.push(t("Column {number} is empty.", { number }));
    else if (down < old.down) said.push(t("Column {number} turns up the {card}.", { number, card: theCard(up[0]) }));
    else if (!card && up.length !== old.up.length)
      said.push(t("Column {number} ends in the {card}.", { number, card: theCard(up[up.length - 1]) }));
  });
  const top = waste.at(-1);
  if (top !== was.waste.at(-1))
    said.push(top ? t("The waste shows the {card}.", { card: theCard(top) }) : t("The waste is empty."));
  return sentences(...said);
}

/** An action as advice. @param {Action} action */
export function advise({ do: verb, card, to }) {
  if (card && to) return t("Move the {card} to {pile}.", { card: theCard(card), pile: pileName(to) });
  return verb === "draw" ? t("Turn the stock.") : verb === "finish" ? t("Press Finish.") : t("Press Auto-Move.");
}
