/** @import { Invitation, Member } from "../../net/messages.js" */
import { t } from "../../locales/text.js";
import { dotted, tag } from "../../ui/controls.js";
import { ago } from "../../ui/summaries.js";

/** @param {Member} member */
export const memberTags = ({ barred, moderator, removed, owner }) => [
  removed && tag(t("Removed"), "live"),
  barred && tag(t("Barred"), "live"),
  moderator && tag(owner ? t("Owner") : t("Moderator"), "open"),
];

/** @param {Member} member */
export const summaryOf = ({ player, seen_at }) => dotted(!player.account && t("Guest"), ago(seen_at));

/** @param {Pick<Invitation, "label" | "code">} invitation */
export const invitationName = ({ label, code }) => label || code;
