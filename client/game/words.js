// How cards, piles, options and figures are put to a player.

/** @import { Rules } from "../net/messages.js" */
import { dateText, locale, numeral, t, tn } from "../locales/text.js";
import { labelOf } from "./deal-label.js";

/** @type {Record<string, string>} */
export const SCORINGS = { standard: t("Standard"), timed: t("Timed"), vegas: t("Vegas") };
/** Where a card goes, for "to {pile}" in a sentence. @param {string} pile */
export function pileName([kind, number]) {
  if (kind === "t") return t("column {number}", { number });
  return number ? t("foundation {number}", { number }) : t("its foundation");
}

/** A pile's name on its own. @param {string} pile */
export function pileTitle(pile) {
  const [kind, number] = pile;
  if (kind === "t") return t("Column {number}", { number });
  if (kind === "f") return t("Foundation {number}", { number });
  return pile === "stock" ? t("Stock") : t("Waste");
}

/** @param {number} cards */
export const cardCount = (cards) => tn("{count} card", "{count} cards", cards);

/** @param {number} moves */
export const moveCount = (moves) => tn("{count} move", "{count} moves", moves);

/** @param {number} whole */
const hundredths = (whole) => numeral(whole / 100, { style: "percent" });

/** "62%". Nothing is rounded to none or to all. @param {number} share From 0 to 1. */
export function percent(share, { brief = false } = {}) {
  const whole = Math.round(100 * share);
  if (whole === 0 && share > 0) return brief ? `<${hundredths(1)}` : t("under {percent}", { percent: hundredths(1) });
  if (whole === 100 && share < 1)
    return brief ? `>${hundredths(99)}` : t("over {percent}", { percent: hundredths(99) });
  return hundredths(whole);
}

/** A number with a true minus sign. @param {number} number */
export const signed = (number) => numeral(number, { useGrouping: false, signDisplay: number ? "auto" : "never" });

/** @param {number} score */
export const pointCount = (score) => tn("{score} point", "{score} points", Math.abs(score), { score: signed(score) });

/** 1:05, or 1:01:05 past the hour. @param {number} ms */
export function duration(ms) {
  const seconds = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (/** @type {number} */ number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

/** By its date, its number or its label. @param {string} deal */
export function dealName(deal) {
  if (deal.startsWith("daily-")) return t("Daily deal {date}", { date: dayOf(deal.slice(6)) });
  return t("Deal {deal}", { deal: /^\d+$/.test(deal) ? deal : labelOf(deal) });
}

/** English keeps the date as it is typed and linked. @param {string} day */
function dayOf(day) {
  const start = Date.parse(day);
  return locale === "en" || Number.isNaN(start) ? day : dateText(start, { dateStyle: "medium", timeZone: "UTC" });
}

/** @param {number} cards */
export const drawName = (cards) => t("Draw {cards}", { cards });

/** @param {Rules} rules */
export function rulesName({ draw, scoring, passes }) {
  const limit = passes === null ? [] : [tn("{count} pass", "{count} passes", passes)];
  return [drawName(draw), SCORINGS[scoring] ?? scoring, ...limit].join(" · ");
}

/** Which foundation holds a suit is of no interest afterwards. @param {string} pile */
export const targetName = (pile) => pileName(pile.replace(/^f\d/, "f"));
