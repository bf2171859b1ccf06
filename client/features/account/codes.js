// Codes that let a player into their account: one for a forgotten password, and one for another device.

import { connection } from "../../browser/server.js";
import { site } from "../../browser/site.js";
import { t } from "../../locales/text.js";
import { actions, button, field } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { download } from "../../ui/download.js";
import { copyLink, publicLink } from "../../ui/share.js";
import { qrCode } from "../../ui/share-control.js";
import { showRefusal } from "../../ui/toast.js";
import { passwordField } from "./fields.js";
import { note, openForm } from "./request-form.js";

/** A code to read out, copy or write down. @param {string} label @param {string} code */
export function codeField(label, code) {
  const shown = h("input", { readonly: true, value: code, class: "code" });
  shown.addEventListener("focus", () => shown.select());
  return field(label, shown);
}

/** @param {{code: string}} reply */
function showRecoveryCode({ code }) {
  const use = t("If you forget your password, this code lets you choose a new one. Keep it somewhere safe.");
  const file = [site.name, publicLink("/account"), connection.player?.name, `${t("Recovery code")}: ${code}`, use];
  const save = button(t("Save as a file"), () => download("klondike-recovery-code.txt", `${file.join("\n")}\n`));
  const done = button(t("Done"), () => dialog.close(), { kind: "primary" });
  const once = note(t("It is shown only now, and replaces any earlier code."));
  const content = [h("p", {}, use), codeField(t("Recovery code"), code), once, actions(save, done)];
  const dialog = openDialog(t("Your recovery code"), h("div", { class: "form" }, content));
}

/** Follows each new password, since that ends the old code. The request waits out a change of player. @param {string} password */
export function offerRecoveryCode(password) {
  connection
    .request("recovery_code", { password }, { signal: null, patient: false })
    .then(showRecoveryCode, showRefusal);
}

export function newRecoveryCode() {
  openForm(t("Make a new code"), "recovery_code", [passwordField(t("Password"))], showRecoveryCode);
}

export async function signInAnotherDevice() {
  const { code, expires_at } = await connection.request("device_code", {}, { patient: false });
  const path = `/sign-in/${code}`;
  const content = [
    h("p", {}, t("Scan this with the other device's camera.")),
    qrCode(publicLink(path)),
    note(t("It works once, within 5 minutes. Whoever scans it gets into your account.")),
    actions(button(t("Copy the link"), () => copyLink(path), { icon: "link" })),
  ];
  const dialog = openDialog(t("Sign in another device"), h("div", { class: "form device-code" }, content));
  setTimeout(() => dialog.close(), expires_at - connection.clockAhead - Date.now());
}
