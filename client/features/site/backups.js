// The backups that the server keeps, and downloading one.

/** @import { BackupView, HealthView } from "../../net/messages.js" */
import { connection } from "../../browser/server.js";
import { t } from "../../locales/text.js";
import { actions, button, dotted } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { showRefusal } from "../../ui/toast.js";
import { passwordField } from "../account/fields.js";
import { note, openForm } from "../account/request-form.js";
import { setting } from "../account/setting.js";
import { momentText } from "../moderation/frame.js";
import { sizeText } from "./health.js";

/** @param {HealthView} health @param {() => void} changed */
export function backupList({ database, backups, backs_up, backing_up }, changed) {
  const title = h("h2", {}, t("Backups"));
  if (database === "postgresql") {
    return [title, note(t("This site keeps its data in PostgreSQL, so its backups are made outside Klondike."))];
  }
  const policy = backs_up
    ? t("One is made every day, on the server's own disk. Now and then, keep one somewhere else.")
    : t("The server was started with “--backups off”, so it makes none by itself.");
  const begin = () => connection.request("owner_back_up", {}, { patient: false }).then(changed, showRefusal);
  const now = button(backing_up ? t("Backing up…") : t("Back up now"), () => backing_up || begin());
  now.setAttribute("aria-disabled", String(backing_up));
  return [title, note(policy), actions(now), ...backups.map(backupRow)];
}

/** @param {BackupView} backup */
function backupRow({ name, at, bytes, reason, sound }) {
  const warning = h("p", {}, t("A backup holds every player's games and account. Keep it private."));
  /** The browser fetches the file itself, so it never has to fit in memory. @param {{path: string}} ticket */
  const save = ({ path }) => h("a", { href: path, download: "" }).click();
  const ask = () =>
    openForm(t("Download"), "owner_download", [warning, passwordField(t("Your password"))], save, {
      fields: ({ password }) => ({ password, backup: name }),
    });
  const facts = dotted(
    sizeText(bytes),
    reason === "upgrade" && t("Before an upgrade"),
    !sound && t("Has damaged games"),
  );
  return setting(momentText(at), button(t("Download"), ask), facts);
}
