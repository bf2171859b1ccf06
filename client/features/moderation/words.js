/** @import { Invitation, Member } from "../../net/messages.js" */
import { dateText, t } from "../../locales/text.js";
import { dotted, tag } from "../../ui/controls.js";

/** @param {Member} member */
export const memberTags = ({ barred, moderator, removed }) => [
  removed && tag(t("Removed"), "live"),
  barred && tag(t("Barred"), "live"),
  moderator && tag(t("Moderator"), "open"),
];

/** @param {Member} member */
export const summaryOf = ({ player, seen_at }) =>
  dotted(player.account ? t("Account") : t("Guest"), t("Seen {date}", { date: dateText(seen_at) }), player.id);

/** @param {Pick<Invitation, "label" | "code">} invitation */
export const invitationName = ({ label, code }) => label || code;
