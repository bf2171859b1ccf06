// The reason for a slip or a mistake, with its cards as signs.

/** @import { Phrase, Why } from "../../../net/messages.js" */
import { cardsIn, richFromServer } from "../../../locales/from-server.js";
import { t } from "../../../locales/text.js";
import { cardSign } from "../steps.js";

/** @type {Record<Why["kind"], string>} */
export const KINDS = {
  blind: t("Playing before looking"),
  place: t("Giving a place away"),
  buried: t("Covering a card"),
  shallow: t("Digging in the wrong column"),
  foundation: t("Sending a card up too soon"),
  king: t("Filling a column too soon"),
  shift: t("Shifting the stock"),
  draw: t("Turning past a move"),
  order: t("Playing out of order"),
  unclear: t("No plain reason"),
};

/** Several paragraphs of the server's as one. @param {Phrase[]} paragraphs */
export const withSigns = (...paragraphs) => richFromServer(paragraphs, cardSign);

/** The cards that a reason speaks of. @param {Why} why */
export const cardsNamed = ({ cost, keeps }) => [...new Set([cost, keeps].flatMap(cardsIn))];
