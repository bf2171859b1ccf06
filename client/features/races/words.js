// How races and racers are put to a player.

import { connection } from "../../browser/server.js";
import { rulesName } from "../../game/words.js";
/** @import { RaceView, Rules } from "../../net/messages.js" */
import { t, tn } from "../../locales/text.js";
import { isMe } from "../contest/words.js";

export const MOST_RACERS = 16;

/** @param {RaceView} race */
export const isHost = ({ host }) => host === connection.player?.id;

/** @param {number} place At most 20. */
export const ordinal = (place) => [t("1st"), t("2nd"), t("3rd")][place - 1] ?? t("{place}th", { place });

/** @param {{rules: Rules, minutes: number}} race */
export function raceTerms({ rules, minutes }) {
  const limit = Number.isInteger(minutes)
    ? tn("{count} minute", "{count} minutes", minutes)
    : tn("{count} second", "{count} seconds", Math.round(minutes * 60));
  return `${rulesName(rules)} · ${limit.replace(" ", "\u00a0")}`;
}

/** How the race has gone for the player, or "" while that is open or they are not in it. @param {RaceView} race */
export function verdictOn({ state, racers }) {
  if (state === "over" && !racers.some(({ high }) => high.foundation_cards)) {
    return racers.some(({ moves }) => moves) ? t("Nobody sent a card home, so nobody won.") : t("Nobody made a move.");
  }
  const { place, program } = racers.find(isMe) ?? {};
  if (!place) return "";
  if (place === 1 && program) return t("You came first, but a program's pace earns no win.");
  return place === 1
    ? t("You won the race!")
    : t("You came {ordinal} of {total}.", { ordinal: ordinal(place), total: racers.length });
}
