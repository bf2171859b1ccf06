// The words for the site's settings, on the owner's page and in the log.

/** @import { SiteView } from "../../net/messages.js" */
import { site } from "../../browser/site.js";
import { t } from "../../locales/text.js";

/** @typedef {keyof SiteView["settings"]} Name */

/** @type {Record<Name, string>} */
export const SETTINGS = {
  name: t("Name"),
  welcome: t("Welcome"),
  access: t("Who may enter"),
  language: t("Language"),
  time_zone: t("Time zone"),
};

/** @type {Record<string, string>} */
export const ACCESS = { open: t("Anyone"), invite: t("Members only") };

/** @param {Name} name @param {string} value */
export function valueText(name, value) {
  if (name === "access") return ACCESS[value];
  if (name === "language") return site.languages[value] ?? t("Each browser's own");
  return name === "time_zone" ? value.replaceAll("_", " ") : value || t("None");
}
