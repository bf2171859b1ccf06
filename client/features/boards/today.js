// Today's daily deal, by the date where the player is.

import { connection } from "../../browser/server.js";
import { tn } from "../../locales/text.js";

/** @param {Date} date */
export const isoDay = (date) => date.toISOString().slice(0, 10);

export function localDay() {
  const now = new Date();
  return isoDay(new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())));
}

/** The player's calendar of daily deals. */
export const readDaily = (patient = true) => connection.request("daily", { today: localDay() }, { patient });

/** @param {number} days */
export const streakText = (days) => tn("{count}-day streak", "{count}-day streak", days);
