// How tournaments are put to a player.

/** @import { TournamentSummary } from "../../net/messages.js" */
import { cardCount, duration, rulesName } from "../../game/words.js";
import { dateText, t, tn } from "../../locales/text.js";

const HOUR = 3_600_000;

/** @param {TournamentSummary} tournament */
export const tournamentName = ({ name, organiser }) => (organiser ? name : t("Weekly tournament"));

/** @param {number} rounds */
export const roundsText = (rounds) => tn("{count} round", "{count} rounds", rounds);

/** @param {number} players */
export const playersText = (players) => tn("{count} player", "{count} players", players);

/** @param {number} round */
export const roundName = (round) => t("Round {round}", { round });

/** @param {{foundation_cards: number, elapsed_ms: number}} result */
export const resultText = ({ foundation_cards: cards, elapsed_ms }) =>
  cards ? `${cardCount(cards)} · ${duration(elapsed_ms)}` : cardCount(cards);

/** Phrases, for `dotted`. @param {TournamentSummary} tournament */
export const tournamentTerms = ({ deals, minutes, rules }) => [
  tn("{count} round of {time}", "{count} rounds of {time}", deals, { time: spanText(minutes * 60_000) }),
  rulesName(rules),
];

/** "10 minutes" or "3 days", in the largest unit of which it is exactly one, or at least two. @param {number} ms */
export function spanText(ms) {
  const fits = (/** @type {number} */ unit) => ms >= 2 * unit || ms === unit;
  if (fits(24 * HOUR)) return tn("{count} day", "{count} days", Math.floor(ms / (24 * HOUR)));
  if (fits(HOUR)) return tn("{count} hour", "{count} hours", Math.floor(ms / HOUR));
  if (fits(60_000)) return tn("{count} minute", "{count} minutes", Math.floor(ms / 60_000));
  return tn("{count} second", "{count} seconds", Math.floor(ms / 1000));
}

/** The date that matters most now. @param {TournamentSummary} tournament */
export function closingText({ state, live, starts_at, closes_at }) {
  // A live tournament ends with its last round, well before its closing time.
  const byStart = state === "upcoming" || (live && state === "running");
  const when = dateText(byStart ? Number(starts_at) : closes_at, {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
  });
  if (byStart) return state === "upcoming" ? t("Starts {date}", { date: when }) : t("Started {date}", { date: when });
  return state === "over" ? t("Ended {date}", { date: dateText(closes_at) }) : t("Closes {date}", { date: when });
}
