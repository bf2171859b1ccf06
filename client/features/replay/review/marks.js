// The marks that a review gives to decisions, in words.

/** @import { Decision } from "../../../net/messages.js" */
import { listText, t, tn } from "../../../locales/text.js";

/** Each mark's name, and how it is counted. @type {Record<Decision["mark"], {name: string, counted: (count: number) => string}>} */
export const MARKS = {
  best: { name: t("Best"), counted: (count) => tn("{count} best", "{count} best", count) },
  slip: { name: t("Slip"), counted: (count) => tn("{count} slip", "{count} slips", count) },
  mistake: { name: t("Mistake"), counted: (count) => tn("{count} mistake", "{count} mistakes", count) },
};

/** @param {Decision[]} decisions @param {Decision["mark"]} mark */
export const marked = (decisions, mark) => decisions.filter((decision) => decision.mark === mark);

/** "2 mistakes and 1 slip", or "" if there were none. @param {Decision[]} decisions */
export const faults = (decisions) =>
  listText(
    /** @type {const} */ (["mistake", "slip"])
      .filter((mark) => marked(decisions, mark).length)
      .map((mark) => MARKS[mark].counted(marked(decisions, mark).length)),
  );
