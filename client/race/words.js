// How races and racers are put to a player.

/** @import { Player, Rules } from "../protocol.js" */
/** @import { Runner } from "./messages.js" */
import { connection } from "../connection.js";
import { count, duration, rulesName } from "../words.js";

export const MOST_RACERS = 16;

/** @param {{player: Player}} racer */
export const isMe = ({ player }) => player.id === connection.player?.id;

/** @param {number} place At most 20. */
export const ordinal = (place) => `${place}${["st", "nd", "rd"][place - 1] ?? "th"}`;

/** @param {{rules: Rules, minutes: number}} race */
export function termsOf({ rules, minutes }) {
  const limit = Number.isInteger(minutes) ? count(minutes, "minute") : count(Math.round(minutes * 60), "second");
  return `${rulesName(rules)} · ${limit.replace(" ", "\u00a0")}`;
}

/** What has become of a racer who is not simply playing, or "". @param {Runner} racer */
export function fateOf({ status, connected, elapsed_ms }) {
  if (status === "won") return `Won in ${duration(elapsed_ms)}`;
  if (status === "resigned") return "Gave up";
  if (status === "timed_out") return "Out of time";
  return connected ? "" : "Offline";
}
