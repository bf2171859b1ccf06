/** @import { Named } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */

import { connection } from "../../browser/server.js";
import { t } from "../../locales/text.js";
import { dotted, linkButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { page } from "../../ui/page.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { guardTaps } from "../../ui/taps.js";
import { showRefusal } from "../../ui/toast.js";
import { setting } from "../account/setting.js";
import { memberLink } from "../moderation/frame.js";
import { backupList } from "./backups.js";
import { healthReport } from "./health.js";
import { settingRows } from "./settings.js";

stylesheet("/features/site/site.css");

/** How often the page asks whether a backup that is under way has ended. */
const BACKUP_POLL_MS = 1500;

/** `/site`, the owner's page. @param {Screen} screen */
export async function show({ main, signal }) {
  guardTaps();
  const [health, settings, backups] = [h("section"), h("section"), h("section")];
  /** @type {WeakMap<Element, string>} */
  const drawn = new WeakMap();
  /** A part is drawn again only if it has changed, so that it keeps the focus. @param {Element} part @param {unknown} facts @param {() => (Node | string)[]} draw */
  const update = (part, facts, draw) => {
    if (drawn.get(part) === JSON.stringify(facts)) return;
    drawn.set(part, JSON.stringify(facts));
    const focused = [...part.querySelectorAll("button")].findIndex((each) => each.matches(":focus"));
    part.replaceChildren(...draw());
    part.querySelectorAll("button")[focused]?.focus();
  };
  let timer = 0;
  const read = async () => {
    const site = await connection.request("owner_site", {}, { signal });
    update(health, site.health, () => healthReport(site.health));
    update(settings, [site.settings, site.moderators], () => [
      ...settingRows(site.settings, changed),
      moderatorsRow(site.moderators),
    ]);
    update(backups, [site.health.backups, site.health.backing_up], () => backupList(site.health, changed));
    clearTimeout(timer);
    if (site.health.backing_up) timer = setTimeout(changed, BACKUP_POLL_MS);
  };
  const changed = () => void read().catch(showRefusal);
  await read();
  connection.on("site_changed", changed, signal);
  connection.on("reconnect", changed, signal);
  const sheet = page(t("Your site"), health, settings, backups);
  sheet.classList.add("narrow", "site");
  main.append(sheet);
}

/** Moderators are appointed and dismissed on their own pages. @param {Named[]} moderators */
const moderatorsRow = (moderators) =>
  setting(
    t("Moderators"),
    linkButton(t("Find a player"), "/moderation"),
    moderators.length ? dotted(...moderators.map(memberLink)) : t("Only you, so far."),
  );
