/** @import { Named } from "../../net/messages.js" */
import { profilePath } from "../../browser/links.js";
import { t } from "../../locales/text.js";
import { h } from "../dom.js";

// Not translated: a house player has one name in every language.
const HOUSE_NAMES = ["Pip", "Clover", "Biscuit", "Ember", "Sage"];

/** Show it only beside a label that says it is a program. @param {number} level */
export const houseName = (level) => HOUSE_NAMES[level - 1];

/** A house player is known by its id, since the server calls it "House player N". @param {Named} player */
export function plainName({ id, name, bot }) {
  if (bot && name) return t("(bot) {name}", { name }); // In front, since a name that is too long loses its end.
  const level = id.match(/^house(\d)$/)?.[1];
  return level ? t("{name} (program)", { name: houseName(Number(level)) }) : (name ?? t("A deleted player"));
}

/** Isolated, so that a name written right to left does not reorder the words around it. @param {Named} player */
export const playerName = (player) => h("bdi", {}, plainName(player));

/** A name that leads to its player's profile, while they have one. @param {Named} player */
export const playerLink = (player) =>
  player.name === null
    ? playerName(player)
    : h("a", { class: "player", href: profilePath(player.id) }, playerName(player));

/** Isolates a name in plain text. @param {string} name */
export const isolated = (name) => `\u2068${name}\u2069`;

/** @param {string} name */
const looks = (name) =>
  name
    .normalize("NFKC")
    .replace(/\p{DI}/gu, "")
    .toLowerCase();

/**
 * These players, under names that differ. Only an account's name is its own, so a guest who shares one is marked: in
 * front, since a name that is too long loses its end.
 * @param {Named[]} players @returns {Named[]}
 */
export function withDistinctNames(players) {
  const names = players.map(({ name }) => looks(name ?? ""));
  const taken = new Set(names);
  return players.map((player, index) => {
    if (player.account || !player.name || names.filter((name) => name === names[index]).length < 2) return player;
    let name = t("(guest) {name}", { name: player.name });
    for (let number = 2; taken.has(looks(name)); number++)
      name = t("(guest {number}) {name}", { number, name: player.name });
    taken.add(looks(name));
    return { ...player, name };
  });
}
