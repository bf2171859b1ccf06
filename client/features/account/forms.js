// The dialogs that change who the player is.

/** @import { Named } from "../../net/messages.js" */
import { connection } from "../../browser/server.js";
import { rich, t } from "../../locales/text.js";
import { segmented } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { isolated, plainName, playerName } from "../../ui/names.js";
import { backToGuest, leaveGuest, leftGuest } from "./left-guest.js";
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

/** A browser may be shared, so a guest who has played is asked whose the games are. A barred guest always stays behind. */
export function signIn() {
  const { player: guest, barred } = connection;
  const question = h("div", { class: "whose-games", hidden: true });
  const asking = guest && !barred && hasPlayed();
  if (asking) asking.then((played) => played && askWhoseGames(question, guest));
  let bring_games = true;
  /** @param {Record<string, string>} typed */
  const fields = async ({ name, password, games }) => {
    if ((await asking) && !games) throw new Error(t("Say whether those games are yours."));
    bring_games = !barred && games !== "leave";
    return { name, password, bring_games };
  };
  /** @param {{token: string}} welcome */
  const done = (welcome) => {
    if (guest && !bring_games) leaveGuest(guest);
    return signedIn(welcome);
  };
  const bar = barred && note(t("This guest is barred, so their games stay behind."));
  openForm(t("Sign in"), "sign_in", [...signInFields(), question, bar], done, { fields });
}

const hasPlayed = () =>
  connection.request("list_games", { begun: true }).then(
    ({ games }) => games.length > 0,
    () => true,
  );

/** @param {HTMLElement} place @param {Named} guest */
function askWhoseGames(place, guest) {
  const question = t("Are the games that {name} played here yours?", { name: isolated(plainName(guest)) });
  const answers = { bring: t("Yes, bring them"), leave: t("No, leave them") };
  place.append(
    segmented(question, "games", answers, ""),
    note(t("If you leave them, they are here again when you sign out.")),
  );
  place.hidden = false;
}

export function signOut() {
  const guest = leftGuest();
  const promise = guest
    ? rich("This browser goes back to the guest {name}. Your games stay with your account.", {
        name: playerName(guest.player),
      })
    : connection.inviteOnly
      ? t("You will need your name and password to come back in.")
      : t("This browser starts again as a guest. Your games stay with your account.");
  openForm(t("Sign out"), "sign_out", [h("p", { class: "note" }, promise)], () => {
    backToGuest();
    return t("You are signed out.");
  });
}

export function changePassword() {
  const content = [
    passwordField(t("Current password")),
    newPasswordField(t("New password"), "new_password"),
    note(t("Changing it signs out your other devices.")),
  ];
  const done = () => t("Your password is changed, and your other devices are signed out.");
  openForm(t("Change password"), "change_password", content, done);
}

export function deleteMe() {
  const warning = t("This erases your name, your games and your places on the leaderboards. It cannot be undone.");
  const caution = connection.inviteOnly && note(t("You will need an invitation to come back."));
  const content = [h("p", {}, warning), caution, connection.player?.account && passwordField(t("Password"))];
  const done = () => {
    const anew = !connection.inviteOnly && !leftGuest();
    backToGuest();
    return anew ? t("You are deleted. This browser is a new guest.") : t("You are deleted.");
  };
  openForm(t("Delete me"), "delete_me", content, done, { kind: "danger" });
}
