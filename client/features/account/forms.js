// The dialogs that change who the player is.

import { shelf } from "../../browser/offline.js";
import { connection } from "../../browser/server.js";
import { rich, t } from "../../locales/text.js";
import { h } from "../../ui/dom.js";
import { playerName } from "../../ui/players/names.js";
import { offerRecoveryCode } from "./codes.js";
import { nameField, newPasswordField, passwordField } from "./fields.js";
import { backToGuest, leftGuest } from "./left-guest.js";
import { note, openForm } from "./request-form.js";

export function rename() {
  const caution =
    connection.player?.account && note(t("You sign in with your name, so you will sign in with the new one."));
  openForm(t("Change name"), "rename", [nameField(connection.player?.name), caution], ({ player }) => {
    connection.update(player);
    return t("Your name is changed.");
  });
}

export function register() {
  const [name, password] = [
    nameField(connection.player?.name, connection.barred),
    newPasswordField(t("Password"), "password"),
  ];
  openForm(t("Add a password"), "register", [name, password], ({ player }) => {
    connection.update(player);
    offerRecoveryCode(typedIn(password));
    return t("You have an account now.");
  });
}

/** @param {HTMLElement} field */
const typedIn = (field) => String(field.querySelector("input")?.value);

export function signOut() {
  const guest = leftGuest();
  const promise = guest
    ? rich("This browser goes back to the guest {name}. Your games stay with your account.", {
        name: playerName(guest.player),
      })
    : connection.inviteOnly
      ? t("You will need your name and password to come back in.")
      : t("This browser starts again as a guest. Your games stay with your account.");
  const done = () => {
    backToGuest();
    return t("You are signed out.");
  };
  const loss = shelf.refused().length > 0 && note(t("Offline games that the server did not accept will be deleted."));
  openForm(t("Sign out"), "sign_out", [h("p", { class: "note" }, promise), loss], done);
}

export function changePassword() {
  const content = [
    passwordField(t("Current password")),
    newPasswordField(t("New password"), "new_password"),
    note(t("Changing it signs out your other devices.")),
  ];
  const done = () => {
    offerRecoveryCode(typedIn(content[1]));
    return t("Your password is changed, and your other devices are signed out.");
  };
  openForm(t("Change password"), "change_password", content, done);
}

export function deleteMe() {
  const warning = t("This erases your name, your games and your places on the leaderboards. It cannot be undone.");
  const caution = connection.inviteOnly && note(t("You will need an invitation to come back."));
  const orphan = connection.owner && note(t("The site will have no owner. To prevent that, hand it over first."));
  const content = [h("p", {}, warning), caution, orphan, connection.player?.account && passwordField(t("Password"))];
  const done = () => {
    const anew = !connection.inviteOnly && !leftGuest();
    backToGuest();
    return anew ? t("You are deleted. This browser is a new guest.") : t("You are deleted.");
  };
  openForm(t("Delete me"), "delete_me", content, done, { kind: "danger" });
}
