/** @import { Named } from "../../net/messages.js" */
import { h } from "../../ui/dom.js";
import { playerLink, withDistinctNames } from "../../ui/players/names.js";
import { stylesheet } from "../../ui/stylesheet.js";

stylesheet("/features/people/people.css");

/** Names in a row, each leading to its profile. @param {Named[]} players @param {Named[]} online */
export function nameList(players, online = []) {
  const isOnline = (/** @type {Named} */ { id }) => online.some((each) => each.id === id);
  const names = withDistinctNames(players).map((each) => h("li", { "data-online": isOnline(each) }, playerLink(each)));
  return h("ul", { class: "people" }, names);
}
