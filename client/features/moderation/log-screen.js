/** @import { LoggedAct, Replies } from "../../net/messages.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Screen } from "../../ui/page.js" */

import { replayPath, tournamentPath } from "../../browser/links.js";
import { rich, t } from "../../locales/text.js";
import { dotted } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { Listing } from "../../ui/lists/listing.js";
import { playerName } from "../../ui/players/names.js";
import { reasonText } from "../account/reasons.js";
import { memberLink, moderationPage, momentText, row, rows } from "./frame.js";
import { SETTINGS, valueText } from "./settings.js";
import { invitationName } from "./words.js";

/** `/moderation/log`. @param {Screen} screen */
export async function show({ main }) {
  /** @param {Replies["mod_log"][]} pages */
  const draw = (pages) => rows(pages.flatMap((page) => page.acts).map(actRow), t("Nothing has been done yet."));
  const log = new Listing("mod_log", draw);
  await log.load({});
  main.append(moderationPage("/moderation/log", log.element));
}

/** @param {LoggedAct} act */
function actRow(act) {
  const by = act.moderator ? playerName(act.moderator) : t("The operator");
  const replay =
    act.act === "strike" && h("a", { href: replayPath(String(act.target), Number(act.detail) || 1) }, t("Replay"));
  const reason = act.reason !== "" && h("span", { class: "reason" }, reasonText(act.reason));
  return row(h("span", { class: "deed" }, deed(act)), [reason, ...dotted(by, momentText(act.at), replay)]);
}

/** @param {LoggedAct} act @returns {Child[]} */
function deed({ act, player, target, detail, weekly }) {
  const name = player && memberLink(player);
  const label = h("bdi", {}, invitationName({ label: detail, code: String(target) }));
  const tournament = h(
    "a",
    { href: tournamentPath(String(target)) },
    h("bdi", {}, weekly ? t("Weekly tournament") : detail || target),
  );
  switch (act) {
    case "make_owner":
      return rich("{name} became the site's owner.", { name });
    case "change_setting": {
      const setting = /** @type {keyof typeof SETTINGS} */ (target);
      const value = h("bdi", {}, valueText(setting, detail));
      return rich("The setting “{setting}” was changed to {value}.", { setting: SETTINGS[setting], value });
    }
    case "download_backup":
      return [t("A backup was downloaded.")];
    case "appoint":
      return rich("{name} was made a moderator.", { name });
    case "dismiss":
      return rich("{name} stopped being a moderator.", { name });
    case "rename":
      return detail
        ? rich("{name} was renamed from {before}.", { name, before: h("bdi", {}, detail) })
        : rich("{name} was renamed.", { name });
    case "bar":
      return rich("{name} was barred.", { name });
    case "unbar":
      return rich("The bar on {name} was lifted.", { name });
    case "remove":
      return rich("{name} was removed from the site.", { name });
    case "readmit":
      return rich("{name} was readmitted.", { name });
    case "reset_password":
      return rich("The password of {name} was reset.", { name });
    case "strike":
      return rich("A result of {name} was struck.", { name });
    case "invite":
      return rich("The invitation {label} was made.", { label });
    case "revoke":
      return rich("The invitation {label} was revoked.", { label });
    case "pin":
      return detail
        ? rich("A notice was pinned: {text}", { text: h("bdi", {}, detail) })
        : [t("The pinned notice was taken down.")];
    case "close_tournament":
      return rich("The tournament {tournament} was closed.", { tournament });
    case "unlist_tournament":
      return rich("The tournament {tournament} was unlisted.", { tournament });
    case "list_tournament":
      return rich("The tournament {tournament} was listed again.", { tournament });
    case "reinstate_entrant":
      return rich("{name} was put back in the tournament {tournament}.", { name, tournament });
    case "remove_entrant":
      return rich("{name} was removed from the tournament {tournament}.", { name, tournament });
  }
}
