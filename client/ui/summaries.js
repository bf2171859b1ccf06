// How dates, outcomes and past moves are put to a player.

import { cardCount, duration, moveCount } from "../game/words.js";
/** @import { Ranked } from "../game/ranking.js" */
import { dateText, locale, t } from "../locales/text.js";
import { tag } from "./controls.js";
import { h } from "./dom.js";

const RELATIVE = new Intl.RelativeTimeFormat(locale, { numeric: "auto" });

export const HIGH_POINT = t(
  "The figures are each attempt's high point: its most cards on the foundations, with the time, moves and standard score when it first had them.",
);

/** U+FE0E keeps the sign from turning into an emoji. @param {string} card */
export const suitSign = (card) => `${"♣♦♥♠"["CDHS".indexOf(card[1])]}\ufe0e`;

/** @param {number} moment */
export function ago(moment) {
  const date = new Date(moment);
  const attributes = {
    datetime: date.toISOString(),
    title: dateText(date, { dateStyle: "medium", timeStyle: "medium" }),
  };
  const minutes = Math.floor((Date.now() - moment) / 60_000);
  if (minutes < 1) return h("time", attributes, t("just now"));
  if (minutes < 60) return h("time", attributes, RELATIVE.format(-minutes, "minute"));
  if (minutes < 24 * 60) return h("time", attributes, RELATIVE.format(-Math.floor(minutes / 60), "hour"));
  if (minutes < 7 * 24 * 60) return h("time", attributes, RELATIVE.format(-Math.floor(minutes / 1440), "day"));
  return h("time", attributes, dateText(date));
}

/** @param {{foundation_cards: number}} figures */
export const reach = ({ foundation_cards: cards }) => (cards === 52 ? t("Won") : cardCount(cards));

/** "Won · 2:31 · 104 moves". @param {Ranked} figures */
export const summary = (figures) =>
  [reach(figures), duration(figures.elapsed_ms), moveCount(figures.moves)].join(" · ");

/** A summary that stands alone, and so says what it is. @param {Ranked} figures */
export const highPoint = (figures) =>
  figures.foundation_cards === 52 ? summary(figures) : t("High point: {result}", { result: summary(figures) });

/** @param {string} status */
export function statusTag(status) {
  if (status === "won") return tag(t("Won"), "won");
  if (status === "playing" || status === "paused") return tag(t("Unfinished"), "open");
  return tag({ timed_out: t("Out of time"), restarted: t("Restarted") }[status] ?? t("Given up"));
}

/** The label of a result that no person played. */
export const programTag = () => tag(t("Program"));
