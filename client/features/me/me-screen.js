/** @import { Named } from "../../net/messages.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Screen } from "../../ui/page.js" */
/** @import { Facts } from "./sections.js" */

import { connection } from "../../browser/server.js";
import { t, tc } from "../../locales/text.js";
import { button, linkButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { setTitle } from "../../ui/page.js";
import { plainName, playerName } from "../../ui/players/names.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { guestOffer } from "../account/guest-offer.js";
import { form } from "../coach/form.js";
import { inboxSection } from "../inbox/list.js";
import { circleSection } from "../people/circle.js";
import { puzzlesSection } from "../puzzles/entries.js";
import { openSettings } from "../settings/settings-dialog.js";
import { bests, games, ratings, statistics, trophies } from "./sections.js";

stylesheet("/features/me/me.css");

/** The buttons under the player's name. @type {(() => Child)[]} */
const WAYS = [
  () => linkButton(t("Account"), "/account", { icon: "person" }),
  () => button(t("Settings"), openSettings, { icon: "settings" }),
  () => connection.moderator && linkButton(t("Moderation"), "/moderation", { icon: "shield" }),
  () => connection.owner && linkButton(t("Your site"), "/site", { icon: "globe" }),
];

/** The profile, from the top. A section that has nothing to show returns false. @type {((facts: Facts) => Child | Promise<Child>)[]} */
const SECTIONS = [games, statistics, form, ratings, puzzlesSection, trophies, bests];

/** `/me`. The name and the buttons show at once, so that Settings can be reached with no connection. @param {Screen} screen */
export async function show({ main, signal }) {
  setTitle(tc("tab", "Me"));
  const [who, offer, ways] = [h("div", { class: "who" }), h("div"), h("div", { class: "me-ways" })];
  const draw = () => {
    who.replaceChildren(...identity(connection.player));
    offer.replaceChildren(connection.player?.account === false ? guestOffer() : "");
    ways.replaceChildren(...WAYS.map((way) => way()).filter((way) => way instanceof Node));
  };
  draw();
  connection.on("player", draw, signal);
  const sheet = main.appendChild(h("div", { class: "page narrow me" }, who, offer, ways, inboxSection(signal)));
  const [stats, profile] = await Promise.all([connection.request("stats", {}), connection.request("profile", {})]);
  const parts = await Promise.all(SECTIONS.map((build) => build({ stats, profile })));
  sheet.append(...parts.filter((part) => part instanceof Node));
  sheet.append(await circleSection(signal));
}

/** @param {Named | null} player */
function identity(player) {
  if (!player) return [h("h1", {}, tc("tab", "Me"))];
  const [initial] = plainName(player);
  const face = h("span", { class: "initial", "aria-hidden": "true" }, initial);
  return [face, h("h1", {}, playerName(player))];
}
