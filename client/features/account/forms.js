// The dialogs that change who the player is.

import { connection } from "../../browser/server.js";
import { t } from "../../locales/text.js";
import { h } from "../../ui/dom.js";
import { input, note, openForm } from "./request-form.js";

/** @param {string | null | undefined} value */
const nameField = (value, readonly = false) =>
  input(t("Name"), { name: "name", value, readonly, dir: "auto", autocomplete: "username", spellcheck: "false" });

/** @param {string} label */
const passwordField = (label) => input(label, { name: "password", type: "password", autocomplete: "current-password" });

/** @param {string} label @param {string} name */
const newPasswordField = (label, name) =>
  input(label, {
    name,
    type: "password",
    autocomplete: "new-password",
    minlength: 8,
    placeholder: t("8 characters or more"),
  });

export function rename() {
  const caution =
    connection.player?.account && note(t("You sign in with your name, so you will sign in with the new one."));
  openForm(t("Change name"), "rename", [nameField(connection.player?.name), caution], ({ player }) => {
    connection.update(player);
    return t("Your name is changed.");
  });
}

export function register() {
  const caution = note(
    t("There is no e-mail here, so only a moderator or the server's operator can reset a password."),
  );
  const content = [
    nameField(connection.player?.name, connection.barred),
    newPasswordField(t("Password"), "password"),
    caution,
  ];
  openForm(t("Add a password"), "register", content, ({ player }) => {
    connection.update(player);
    return t("You have an account now.");
  });
}

export const signInFields = () => [nameField(null), passwordField(t("Password"))];

/** @param {{token: string}} welcome */
export function signedIn({ token }) {
  connection.switchTo(token);
  return t("You are signed in.");
}

export function signIn() {
  const promise = !connection.signedOut && note(t("The games that you played here as a guest come along."));
  const bar =
    connection.barred &&
    h("p", { class: "inset" }, t("This guest is barred. If you sign in here, your account is barred too."));
  openForm(t("Sign in"), "sign_in", [...signInFields(), promise, bar], signedIn);
}

export function signOut() {
  const promise = connection.inviteOnly
    ? t("You will need your name and password to come back in.")
    : t("This browser starts again as a guest. Your games stay with your account.");
  openForm(t("Sign out"), "sign_out", [note(promise)], () => {
    connection.switchTo(null);
    return t("You are signed out.");
  });
}

export function changePassword() {
  const content = [passwordField(t("Current password")), newPasswordField(t("New password"), "new_password")];
  const done = () => t("Your password is changed, and your other devices are signed out.");
  openForm(t("Change password"), "change_password", content, done);
}

export function deleteMe() {
  const warning = t("This erases your name, your games and your places on the leaderboards. It cannot be undone.");
  const caution = connection.inviteOnly && note(t("You will need an invitation to come back."));
  const content = [h("p", {}, warning), caution, connection.player?.account && passwordField(t("Password"))];
  const done = () => {
    connection.switchTo(null);
    return connection.inviteOnly ? t("You are deleted.") : t("You are deleted. This browser is a new guest.");
  };
  openForm(t("Delete me"), "delete_me", content, done, { kind: "danger" });
}
