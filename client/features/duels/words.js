// How duels, duellists and ratings are put to a player.

/** @import { DuelView, Side } from "../../net/messages.js" */
import { profilePath } from "../../browser/links.js";
import { rulebook } from "../../browser/server.js";
import { settings } from "../../browser/settings.js";
import { leadOf } from "../../game/ranking.js";
import { drawName, signed } from "../../game/words.js";
import { t, tn } from "../../locales/text.js";
import { tag } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { houseName, isolated, plainName } from "../../ui/players/names.js";
import { isMe, timeMargin } from "../contest/words.js";

export const DRAWS = { 1: drawName(1), 3: drawName(3) };

export const PROVISIONAL = t("A rating with a question mark is provisional: it moves fast until more duels settle it.");

/** @param {Pick<Side, "player"> & {level?: number | null}} side */
export const nameOf = ({ player, level }) => (level ? houseName(level) : plainName(player));

/** For a sentence, in which a house player needs its label. @param {Side} side */
export const isolatedName = ({ player }) => isolated(plainName(player));

/** A name that leads to its player's profile, while they have one. @param {Pick<Side, "player">} side */
export function profileLink(side) {
  const name = h("bdi", {}, nameOf(side));
  return side.player.name === null ? name : h("a", { href: profilePath(side.player.id) }, name);
}

/** The page always says what kind of opponent it is. @param {DuelView} duel */
export const kindOf = ({ live, opponent }) => (live ? t("Live") : opponent.house ? t("Program") : t("Recorded"));

/** @param {DuelView} duel */
export const kindTag = (duel) => tag(kindOf(duel), duel.live ? "live" : "plain");

/** @param {DuelView} duel */
export function about({ live, opponent }) {
  if (live) return t("The first to send all the cards home wins.");
  return opponent.house ? t("It sees no hidden card.") : t("They played this deal earlier.");
}

/** @param {DuelView} duel */
export const playsOn = ({ opponent }) => t("{name} is still playing", { name: isolatedName(opponent) });

/** "1512", or "1512?" while it is provisional. @param {{rating: number, provisional: boolean}} rated */
export const ratingText = ({ rating, provisional }) => `${signed(rating)}${provisional ? "?" : ""}`;

/** The player's rating: before a duel that is running, or after one that is over. @param {DuelView} duel */
export const ownRating = ({ rating }) => ({ rating: rating.after ?? rating.before, provisional: rating.provisional });

/** "+12". @param {DuelView} duel */
export function ratingChange({ rating }) {
  const change = (rating.after ?? rating.before) - rating.before;
  const text = change ? `${change > 0 ? "+" : ""}${signed(change)}` : "±0";
  return h("span", { class: "rating-change", "data-sign": Math.sign(change) }, text);
}

/** Who won. @param {DuelView} duel */
export function headline({ own, opponent, outcome }) {
  if (outcome === "void") return t("The duel is void");
  if (outcome === "drawn") return t("The duel is drawn");
  if (isMe(own)) return outcome === "won" ? t("You won the duel!") : t("You lost the duel");
  return t("{name} won", { name: isolatedName(outcome === "won" ? own : opponent) });
}

/** Why the duel ended so. In earlier releases time and moves broke every tie, and those outcomes stand. @param {DuelView} duel */
export function reason({ own, opponent, outcome, void_by }) {
  if (void_by === "giving_up") return t("It was given up before the first move.");
  if (void_by === "opponent") return t("{name} backed out before the first move.", { name: isolatedName(opponent) });
  if (void_by) return t("The server could not keep it running.");
  if (!own.foundation_cards) return t("A duel without a card home is lost.");
  const [a, b] = [own, opponent].map((side) => ({ ...side, moves: side.moves ?? 0 }));
  const decided = leadOf(rulebook, a, b);
  const cards = own.foundation_cards;
  if (outcome === "drawn" || !decided) {
    return cards === 52
      ? t("Both sent all the cards home, in the same time.")
      : tn("Both sent {count} card home.", "Both sent {count} cards home.", cards);
  }
  const [winner, loser] = decided.lead > 0 ? [a, b] : [b, a];
  if (decided.figure === "foundation_cards") {
    return t("{more} cards to {fewer}.", {
      more: winner.foundation_cards,
      fewer: loser.foundation_cards,
    });
  }
  if (decided.figure === "moves") {
    return t("Level on cards and time, so fewer moves decided it: {fewer} to {more}.", {
      fewer: winner.moves,
      more: loser.moves,
    });
  }
  if (!settings.showTime) return t("Level on cards, so time decided it.");
  return t("Time decided it, by {margin}.", { margin: timeMargin(Math.abs(decided.lead)) });
}

/** Whether its deal is closed to the reader, who is then given neither game. @param {DuelView} duel */
export const isClosed = ({ own, opponent }) =>
  [own, opponent].some(({ game, player }) => !game && player.name !== null);
