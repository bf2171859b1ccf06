// What a game was played for, and how that ended. A contest's outcome is its own: all 52 cards home may still lose.

import { hasEnded } from "../../game/views.js";
/** @import { Ranked } from "../../game/ranking.js" */
/** @import { PlayedFor } from "../../net/messages.js" */
import { cardCount, duration, moveCount } from "../../game/words.js";
import { t, tc } from "../../locales/text.js";
import { tag } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { isolated, plainName } from "../../ui/players/names.js";
import { statusTag } from "../../ui/summaries.js";

export const OUTCOMES = {
  won: tc("against others", "Won"),
  lost: tc("against others", "Lost"),
  drawn: tc("against others", "Drawn"),
  void: tc("against others", "Void"),
};

/** Only a game's first attempt is played for anything. @param {{played_for: PlayedFor | null}} game @param {number} attempt */
export const contestOf = ({ played_for }, attempt) => (attempt === 1 ? played_for : null);

/** A round has no outcome of its own, and a race's may come after its game has ended. @param {PlayedFor} contest @param {string} status The game's. */
export function outcomeTag({ kind, outcome }, status) {
  if (kind === "race" && outcome === "drawn") return tag(t("No winner"));
  if (outcome) return tag(OUTCOMES[outcome], outcome === "won" ? "won" : "plain");
  if (!hasEnded({ status })) return statusTag(status);
  return tag(kind === "tournament" ? tc("a round", "Played") : t("Awaiting the result"));
}

/** @param {PlayedFor} contest */
function nameOf({ kind, opponent, place, racers, round, name, weekly }) {
  if (kind === "duel") return opponent ? t("Duel against {name}", { name: isolated(plainName(opponent)) }) : t("Duel");
  if (kind === "race") return place && racers ? t("Race, place {place} of {racers}", { place, racers }) : t("Race");
  const tournament = weekly ? t("Weekly tournament") : name ? isolated(name) : t("Tournament");
  return round ? t("{tournament}, round {round}", { tournament, round }) : tournament;
}

/** Null for a private race or tournament that the reader took no part in. @param {PlayedFor} contest */
export const pathOf = ({ kind, id }) => id && `/${kind}/${id}`;

/** "Duel against Ann", or "Club night, round 2". @param {PlayedFor} contest */
export function contestLink(contest) {
  const href = pathOf(contest);
  return h(href ? "a" : "span", { href }, nameOf(contest));
}

/** "52 cards · 2:31 · 104 moves", which does not say who won. @param {Ranked} figures */
export const plainSummary = ({ foundation_cards, elapsed_ms, moves }) =>
  [cardCount(foundation_cards), duration(elapsed_ms), moveCount(moves)].join(" · ");
