/** @import { Pinned } from "../../net/messages.js" */
import { connection } from "../../browser/server.js";
import { site } from "../../browser/site.js";
import { t } from "../../locales/text.js";
import { button, field } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { note, openForm } from "../account/request-form.js";

const LONGEST = 500;

/** The moderators' notice, or else the site's line of welcome. @param {Pinned | null} pinned @param {() => void} changed */
export function pinnedNotice(pinned, changed) {
  const text = pinned?.text ?? site.welcome;
  const label = pinned ? t("Edit the notice") : t("Pin a notice");
  const editing = connection.moderator && button(label, () => edit(pinned, changed), { kind: "quiet" });
  if (!text) return editing;
  return h("section", { class: "pinned", "aria-label": t("Notice") }, h("p", { dir: "auto" }, text), editing);
}

/** @param {Pinned | null} pinned @param {() => void} changed */
function edit(pinned, changed) {
  const text = h("textarea", { name: "text", rows: 5, maxlength: LONGEST, dir: "auto" }, pinned?.text);
  const content = [field(t("Notice"), text), pinned && note(t("Leave it empty to take it down."))];
  openForm(t("Pin the notice"), "mod_pin", content, changed);
}
