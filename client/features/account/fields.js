// The fields that the account's forms share.

/** @import { Attributes } from "../../ui/dom.js" */
import { t } from "../../locales/text.js";
import { field } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { input } from "./request-form.js";

stylesheet("/features/account/fields.css");

/** A phone's keyboard must neither change nor remember what is typed, even while it is revealed. */
export const VERBATIM = { autocapitalize: "none", autocorrect: "off", spellcheck: "false" };

/** @param {string | null | undefined} value */
export const nameField = (value, readonly = false, label = t("Name")) =>
  input(label, { name: "name", value, readonly, dir: "auto", autocomplete: "username", spellcheck: "false" });

/** @param {string} label */
export const passwordField = (label) => revealable(label, { name: "password", autocomplete: "current-password" });

/** @param {string} label @param {string} name */
export const newPasswordField = (label, name) =>
  revealable(label, { name, autocomplete: "new-password", minlength: 8, placeholder: t("8 characters or more") });

/** @param {string} label @param {Attributes} attributes */
function revealable(label, attributes) {
  const box = h("input", { type: "password", required: true, ...VERBATIM, ...attributes });
  /** @param {boolean} shown */
  const show = (shown) => {
    box.type = shown ? "text" : "password";
    eye.setAttribute("aria-pressed", String(shown));
  };
  const onclick = () => {
    show(box.type === "password");
    // Password managers offer to save only what is in a password field when its form is sent.
    box.form?.addEventListener("submit", () => show(false), { once: true });
  };
  const words = h("span", { class: "unseen" }, t("Show the password"));
  const eye = h(
    "button",
    { type: "button", class: "icon-button", "aria-pressed": "false", onclick },
    icon("eye"),
    words,
  );
  eye.addEventListener("mousedown", (event) => event.preventDefault()); // A phone's keyboard stays open.
  return h("div", { class: "revealable" }, field(label, box), eye);
}
