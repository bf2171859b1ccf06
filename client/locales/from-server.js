// The server's sentences are in the catalogues too.

import { theCard } from "./cards.js";
import { numeral, rich, sentences, spaceAfter, t } from "./text.js";

/** @typedef {{text: string, values: Record<string, unknown>}} Phrase */

const CARD = /\b(Ace|Jack|Queen|King|10|[2-9]) of (clubs|diamonds|hearts|spades)\b/;
const POINTS = /your score by (\d+)\.$/;
/** The text of a phrase that only sets other phrases one after another. */
const SENTENCES = /^\{s\d+\}( \{s\d+\})*$/;

/** @param {string | Phrase} said A phrase, or a whole English sentence. @returns {string} */
export function fromServer(said) {
  const { text, values } = typeof said === "string" ? phraseOf(said) : said;
  if (SENTENCES.test(text)) return sentences(...Object.values(values).map(worded));
  return t(text, Object.fromEntries(Object.entries(values).map(([name, value]) => [name, worded(value)])));
}

/** A hint's reason is one or more sentences, and each has its own translation. @param {string} reason */
export function hintReason(reason) {
  return sentences(...(reason.match(/\S[^.]*\./g) ?? []).map(fromServer));
}

/** A game's log keeps a hint's reason in English, with its card or its cost filled in. @param {string} sentence */
function phraseOf(sentence) {
  const [card] = sentence.match(CARD) ?? [];
  if (card) return { text: sentence.replace(card, "{card}"), values: { card } };
  const [, points] = sentence.match(POINTS) ?? [];
  if (points) return { text: sentence.replace(points, "{points}"), values: { points: Number(points) } };
  return { text: sentence, values: {} };
}

/** @param {unknown} value @returns {string} */
function worded(value) {
  if (typeof value === "number") return numeral(value);
  if (typeof value !== "string") return fromServer(/** @type {Phrase} */ (value));
  const card = cardCalled(value);
  return card ? theCard(card) : value;
}

/** "10 of hearts" is `TH`. @param {unknown} value */
function cardCalled(value) {
  const [name, rank, suit] = String(value).match(CARD) ?? [];
  return name === value ? (rank === "10" ? "T" : rank[0]) + suit[0].toUpperCase() : null;
}

/** @param {Phrase} said @returns {Phrase[]} */
const sentencesOf = (said) =>
  SENTENCES.test(said.text) || !said.text ? /** @type {Phrase[]} */ (Object.values(said.values)) : [said];

/** The cards that a phrase names. @param {Phrase} said */
export const cardsIn = (said) =>
  sentencesOf(said).flatMap(({ values }) => Object.values(values).flatMap((value) => cardCalled(value) ?? []));

/**
 * Phrases as one paragraph of children for `h`, with `sign` in the place of each card's name.
 * @template Sign @param {Phrase[]} said @param {(card: string) => Sign} sign
 */
export const richFromServer = (said, sign) =>
  said.flatMap(sentencesOf).flatMap(({ text, values }) => {
    const signs = Object.entries(values).map(([name, value]) => {
      const card = cardCalled(value);
      return /** @type {[string, Sign | string]} */ ([name, card ? sign(card) : worded(value)]);
    });
    return [...rich(text, Object.fromEntries(signs)), spaceAfter(t(text))];
  });
