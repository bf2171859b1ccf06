// How each item of the inbox is put to a player, and where it leads.

/** @import { InboxView, Notice } from "../../net/messages.js" */
import { boardPath, challengePath, contestPath, replayPath, tournamentPath } from "../../browser/links.js";
import { cardCount, drawName, duration } from "../../game/words.js";
import { t } from "../../locales/text.js";
import { h } from "../../ui/dom.js";
import { isolated, plainName } from "../../ui/players/names.js";
import { reasonText } from "../account/reasons.js";

/** @typedef {InboxView["items"][number]} Item */

/** @type {Record<Item["kind"], string>} */
export const ICONS = {
  challenge: "duel",
  sent_challenge: "duel",
  duel: "flag",
  link: "ghost",
  tournament_started: "podium",
  tournament_ended: "trophy",
  notice: "shield",
};

/** @param {Item} item */
export const keyOf = (item) => `${item.kind} ${item.at} ${item.kind === "notice" ? item.notice.number : pathOf(item)}`;

/** Whether somebody is waiting for the player to act on it. @param {Item} item */
export const isCall = ({ kind }) => kind === "challenge" || kind === "tournament_started";

/** @param {{draw: number, rated: boolean}} challenge Phrases, for `dotted`. */
export const challengeTerms = ({ draw, rated }) => [drawName(draw), rated ? t("Rated") : t("Unrated")];

/** @param {Item} item @returns {string | null} */
export function pathOf(item) {
  if ("challenge" in item) return challengePath(item.challenge);
  if ("tournament" in item) return tournamentPath(item.tournament);
  if (item.kind === "duel") return contestPath({ kind: "duel", id: item.duel });
  if (item.kind === "link") return boardPath(item.deal, item.rules);
  const { act, target, detail } = item.notice;
  if (act === "strike") return replayPath(String(target), Number(detail) || 1);
  return target && tournamentPath(target);
}

/** @param {Item} item */
export function headlineOf(item) {
  const name = item.player ? isolated(plainName(item.player)) : "";
  switch (item.kind) {
    case "challenge":
      return t("{name} challenges you", { name });
    case "sent_challenge":
      return name ? t("You have challenged {name}", { name }) : t("Your challenge by link is open");
    case "duel":
      if (item.outcome === "won") return t("You beat {name}", { name });
      return item.outcome === "lost" ? t("{name} beat you", { name }) : t("You drew with {name}", { name });
    case "link":
      return t("{name} raced your ghost", { name });
    case "tournament_started":
      return t("{tournament} has started", { tournament: titled(item.name, item.weekly) });
    case "tournament_ended":
      return t("{tournament} has ended", { tournament: titled(item.name, item.weekly) });
    case "notice":
      return deed(item.notice);
  }
}

/** Phrases, for `dotted`. @param {Item} item */
export function detailsOf(item) {
  if ("challenge" in item) return challengeTerms(item);
  if (item.kind === "duel") return [item.live ? t("Live duel") : t("Against your recording")];
  if (item.kind === "link") return [cardCount(item.foundation_cards), duration(item.elapsed_ms)];
  return item.kind === "notice" && item.notice.reason ? [h("span", {}, reasonText(item.notice.reason))] : [];
}

/** @param {string} name @param {boolean} weekly */
const titled = (name, weekly) => (weekly ? t("Weekly tournament") : isolated(name));

/** @param {Notice} notice */
function deed({ act, detail, weekly }) {
  const tournament = titled(detail, weekly);
  switch (act) {
    case "rename":
      return t("A moderator has changed your name from {before}.", { before: isolated(detail) });
    case "bar":
      return t("A moderator has barred you from competing.");
    case "unbar":
      return t("A moderator has lifted your bar.");
    case "reset_password":
      return t("A moderator has reset your password.");
    case "strike":
      return t("A moderator has struck one of your results from the leaderboards.");
    case "remove_entrant":
      return t("A moderator has removed you from the tournament {tournament}.", { tournament });
    case "reinstate_entrant":
      return t("A moderator has put you back in the tournament {tournament}.", { tournament });
    default:
      return ""; // The server tells a player of no other act.
  }
}
