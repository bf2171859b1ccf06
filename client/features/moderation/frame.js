// What the moderators' pages share.

/** @import { Named } from "../../net/messages.js" */
/** @import { Child } from "../../ui/dom.js" */
import { dateText, t } from "../../locales/text.js";
import { h } from "../../ui/dom.js";
import { page } from "../../ui/page.js";
import { playerName } from "../../ui/players/names.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { guardTaps } from "../../ui/taps.js";

stylesheet("/features/moderation/moderation.css");
guardTaps();

const SECTIONS = {
  "/moderation": t("Players"),
  "/moderation/invitations": t("Invitations"),
  "/moderation/tournaments": t("Tournaments"),
  "/moderation/log": t("Log"),
};

/** @param {keyof typeof SECTIONS} section @param {(Child | Child[])[]} content */
export function moderationPage(section, ...content) {
  const links = Object.entries(SECTIONS).map(([href, label]) =>
    h("a", { href, "aria-current": href === section && "true" }, label),
  );
  const sections = h("nav", { class: "sections", "aria-label": t("Moderation") }, links);
  const sheet = page(t("Moderation"), sections, ...content);
  sheet.classList.add("moderation");
  return sheet;
}

/** @param {Named} player */
export const memberLink = (player) =>
  player.name === null ? playerName(player) : h("a", { href: `/moderation/player/${player.id}` }, playerName(player));

/** @param {number} moment */
export const momentText = (moment) => dateText(moment, { dateStyle: "medium", timeStyle: "short" });

/** A list's row: what it is, the small print, and its buttons. @param {Child | Child[]} subject @param {Child | Child[]} details @param {Child[]} buttons */
export const row = (subject, details, ...buttons) =>
  h(
    "li",
    {},
    h("div", {}, h("span", { class: "subject" }, subject), h("small", {}, details)),
    buttons.some(Boolean) && h("div", { class: "actions" }, buttons),
  );

/** @param {HTMLElement[]} items @param {string} none What to say instead of an empty list. */
export const rows = (items, none) =>
  items.length ? h("ul", { class: "rows" }, items) : h("p", { class: "empty" }, none);
