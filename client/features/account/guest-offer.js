import { connection } from "../../browser/server.js";
import { t } from "../../locales/text.js";
import { actions, button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { register } from "./forms.js";
import { signIn } from "./signing-in.js";

stylesheet("/features/account/account.css");

/** Tells a guest what they could lose, and offers the two ways to an account. */
export const guestOffer = () =>
  h(
    "section",
    { class: "inset guest" },
    h("p", {}, t("As a guest, your games live in this browser.")),
    connection.inviteOnly && h("p", {}, t("Without a password, you would need a new invitation to get back in.")),
    actions(button(t("Add a password"), register, { kind: "primary" }), button(t("Sign in"), signIn)),
  );
