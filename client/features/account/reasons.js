// The reason that a moderator may give for an act. The log keeps it, and the player concerned is shown it.

import { rich, t } from "../../locales/text.js";
import { h } from "../../ui/dom.js";
import { input } from "./request-form.js";

/** @param {string} label */
export const reasonField = (label = t("Reason, shown to the player (optional)")) =>
  input(label, { name: "reason", required: false, maxlength: 200, dir: "auto", autocomplete: "off" });

/** For an act of which no player is told. */
export const loggedReasonField = () => reasonField(t("Reason, for the log (optional)"));

/** @param {string} reason */
export const reasonText = (reason) => rich("Reason: {reason}", { reason: h("bdi", {}, reason) });
