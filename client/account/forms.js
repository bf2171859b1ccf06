// The dialogs that change who the player is. Each stays open, with the server's reason, until its request succeeds.

/** @import { Attributes, Child } from "../ui/dom.js" */
import { connection } from "../connection.js";
import { actions, button, field } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";

/** A throttled password is for the player to wait out, not the page. @param {string} type @param {object} fields */
const send = (type, fields = {}) => connection.request(type, fields, { patient: false });

/**
 * @param {string} title It names the main button too. @param {Child[]} content
 * @param {(fields: Record<string, unknown>) => Promise<string>} submit Resolves with what to tell the player.
 * @param {"primary" | "danger"} kind
 */
function openForm(title, content, submit, kind = "primary") {
  const problem = h("p", { class: "problem", role: "alert" });
  const main = h("button", { class: `button ${kind}` }, title);
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    main.disabled = true;
    problem.textContent = "";
    try {
      toast(await submit(Object.fromEntries(new FormData(form))));
      dialog.close();
    } catch (error) {
      problem.textContent = /** @type {Error} */ (error).message;
      main.disabled = false;
      [...form.querySelectorAll("input")].at(-1)?.focus();
    }
  };
  const cancel = button("Cancel", () => dialog.close(), { kind: "quiet" });
  const form = h("form", { class: "form", onsubmit }, content, problem, actions(cancel, main));
  const dialog = openDialog(title, form);
}

/** @param {string} label @param {Attributes} attributes */
const input = (label, attributes) => field(label, h("input", { required: true, ...attributes }));

/** @param {string | null | undefined} value */
const nameField = (value) =>
  input("Name", { name: "name", value, dir: "auto", autocomplete: "username", spellcheck: "false" });

/** @param {string} label */
const passwordField = (label) => input(label, { name: "password", type: "password", autocomplete: "current-password" });

/** @param {string} label @param {string} name */
const newPasswordField = (label, name) =>
  input(label, {
    name,
    type: "password",
    autocomplete: "new-password",
    minlength: 8,
    placeholder: "8 characters or more",
  });

/** @param {string} text */
const note = (text) => h("p", { class: "note" }, text);

export const rename = () =>
  openForm("Change name", [nameField(connection.player?.name)], async (fields) => {
    connection.update((await send("rename", fields)).player);
    return "Your name is changed.";
  });

export function register() {
  const caution = note("There is no e-mail here, so only the server's operator can reset a password.");
  openForm(
    "Add a password",
    [nameField(connection.player?.name), newPasswordField("Password", "password"), caution],
    async (fields) => {
      connection.update((await send("register", fields)).player);
      return "You have an account now.";
    },
  );
}

export function signIn() {
  const promise = note("The games that you played here as a guest come along.");
  openForm("Sign in", [nameField(null), passwordField("Password"), promise], async (fields) => {
    connection.switchTo((await send("sign_in", fields)).token);
    return "You are signed in.";
  });
}

export const signOut = () =>
  openForm("Sign out", [note("This browser starts again as a guest. Your games stay with your account.")], async () => {
    await send("sign_out");
    connection.switchTo(null);
    return "You are signed out.";
  });

export const changePassword = () =>
  openForm(
    "Change password",
    [passwordField("Current password"), newPasswordField("New password", "new_password")],
    async (fields) => {
      await send("change_password", fields);
      return "Your password is changed, and your other devices are signed out.";
    },
  );

export function deleteMe() {
  const warning = h(
    "p",
    {},
    "This erases your name, your games and your places on the leaderboards. It cannot be undone.",
  );
  /** @param {object} fields */
  const erase = async (fields) => {
    await send("delete_me", fields);
    connection.switchTo(null);
    return "You are deleted. This browser is a new guest.";
  };
  openForm("Delete me", [warning, connection.player?.account && passwordField("Password")], erase, "danger");
}
