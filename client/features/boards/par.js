// The house players' results on a deal. The best of them is its par.

/** @import { Choices, HouseMark, ParGhost } from "../../net/messages.js" */
import { connection } from "../../browser/server.js";
import { settings } from "../../browser/settings.js";
import { cardCount, duration } from "../../game/words.js";
import { t } from "../../locales/text.js";

/** @typedef {{best: HouseMark, marks: HouseMark[], points: ParGhost["points"]}} Par With the progress of the best. */

/** @type {{key: string, par: Par} | undefined} The table, its ending and its board all ask for the same par. */
let last;

/** Null if the server is too busy, or refuses. @param {string} deal @param {Choices} rules @returns {Promise<Par | null>} */
export async function parOf(deal, rules) {
  const key = [deal, rules.draw, rules.passes].join();
  if (last?.key === key) return last.par;
  const reply = await connection.request("par", { deal, rules }, { patient: false }).catch(() => null);
  const best = reply?.marks?.find(({ level }) => level === reply.ghost?.level);
  if (!(best && reply?.marks && reply.ghost)) return null;
  last = { key, par: { best, marks: reply.marks, points: reply.ghost.points } };
  return last.par;
}

/** "Par 3:56", or "Par 31 cards" if no house player won. @param {Par} par */
export function parText({ best }) {
  const result = best.won && settings.showTime ? duration(best.elapsed_ms) : cardCount(best.foundation_cards);
  return t("Par {result}", { result });
}
