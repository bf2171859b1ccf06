// How the site is doing, in plain words.

/** @import { HealthView } from "../../net/messages.js" */
import { numeral, t } from "../../locales/text.js";
import { dotted } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { momentText } from "../moderation/frame.js";

/** @type {Record<HealthView["problems"][number], string>} */
const PROBLEMS = {
  corrupt: t("The database is corrupt. Stop the server, and restore a backup."),
  not_saving: t("Moves cannot be saved just now. The server's log says why."),
  disk_low: t("The server's disk is nearly full. When it is full, nobody can play."),
  damage: t("Some saved games are damaged. The command “klondike check” lists them, and says what can be done."),
  no_room: t("The last backup was not made, because the server's disk has no room for it."),
  backup_failed: t("The last backup failed. The server tries again every hour."),
  no_recent_backup: t("No backup has been made for more than two days."),
  slow_solver: t("Hints and reviews are slow. To mend that, install Klondike again with a C compiler at hand."),
};

/** "12.3 MB". @param {number} bytes */
export function sizeText(bytes) {
  const [unit, size] = bytes < 1e9 ? ["megabyte", 1e6] : ["gigabyte", 1e9];
  return numeral(Math.max(0.1, bytes / size), { style: "unit", unit, maximumFractionDigits: 1 });
}

/** @param {HealthView} health */
export function healthReport({ problems, backup_failure, version, bytes, free_bytes, backed_up_at }) {
  const verdict = problems.length
    ? problems.map((problem) => h("p", {}, h("strong", {}, PROBLEMS[problem])))
    : h("p", {}, h("strong", {}, t("All is well.")));
  const facts = dotted(
    t("Version {version}", { version }),
    t("{size} of data", { size: sizeText(bytes) }),
    free_bytes !== null && t("{size} free", { size: sizeText(free_bytes) }),
    backed_up_at === null ? t("No backup yet") : t("Backed up {date}", { date: momentText(backed_up_at) }),
  );
  const cause = backup_failure && h("p", { class: "note", lang: "en" }, backup_failure);
  return [
    h(
      "div",
      { class: problems.length ? "inset health ailing" : "inset health" },
      verdict,
      cause,
      h("p", { class: "note" }, facts),
    ),
  ];
}
