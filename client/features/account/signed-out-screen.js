// Stands in for every screen while this browser is nobody: a stranger to a closed site, or signed out from elsewhere.

/** @import { Named } from "../../net/messages.js" */
/** @import { Refusal } from "../../net/refusal.js" */
/** @import { Screen } from "../../ui/page.js" */

import { showAddress } from "../../browser/address.js";
import { connection } from "../../browser/server.js";
import { site } from "../../browser/site.js";
import { forget, recall, remember } from "../../browser/storage.js";
import { t } from "../../locales/text.js";
import { requestId } from "../../net/connection.js";
import { actions, button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { languagePicker } from "../../ui/language-picker.js";
import { page } from "../../ui/page.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { signedIn, signIn, signInFields } from "./forms.js";
import { input, note, requestForm } from "./request-form.js";

stylesheet("/features/account/account.css");

/** @typedef {{title: string, text: string, maySignIn?: boolean}} Cause */

/** @param {Screen} screen */
export async function show({ main, params, signal }) {
  const cause = await causeOf(connection.tokenRefusal);
  const sheet =
    !connection.inviteOnly && cause
      ? signedOut(cause)
      : params.code
        ? invited(params.code, signal)
        : stranger(cause, signal);
  sheet.classList.add("narrow");
  sheet.classList.toggle("members-only", connection.inviteOnly);
  sheet.append(languagePicker() || "");
  main.append(sheet);
}

/**
 * Why this browser's token opens nothing, as far as can be known: the server keeps no record of a revoked one.
 * @param {Refusal | null} refusal @returns {Promise<Cause | null>} Null if it has no token.
 */
async function causeOf(refusal) {
  if (!refusal) return null;
  const title = t("You were signed out");
  if (refusal.code === "forbidden") return { title, text: refusal.message };
  const { id } = /** @type {Named} */ (recall("player"));
  if (!(await connection.request("player_exists", { player: id })).exists) {
    return { title: t("Your account has been deleted"), text: t("Its name, games and results are gone.") };
  }
  const text = t(
    "Your account and games are safe. Its password may have been changed on another device, or reset by a moderator. Sign in again to go on.",
  );
  return { title, text, maySignIn: true };
}

/** @param {Cause} cause */
const signedOut = ({ title, text, maySignIn }) =>
  page(
    title,
    h("p", {}, text),
    actions(
      button(t("Play as a guest"), () => connection.switchTo(null), maySignIn ? {} : { kind: "primary" }),
      maySignIn && button(t("Sign in"), signIn, { kind: "primary" }),
    ),
  );

const greeting = () => site.welcome !== "" && h("p", { class: "greeting", dir: "auto" }, site.welcome);

/** @param {Cause | null} cause @param {AbortSignal} signal */
const stranger = (cause, signal) =>
  page(
    t("Sign in"),
    greeting(),
    cause && h("p", { class: "inset" }, h("strong", {}, cause.title), h("span", { class: "note" }, cause.text)),
    h("p", {}, t("This site is for its members. If you are new here, ask whoever runs it for an invitation.")),
    requestForm(t("Sign in"), "sign_in", signInFields(), signedIn, signal),
  );

/** Only a press uses the invitation, so a program that opens links does not. @param {string} invite @param {AbortSignal} signal */
function invited(invite, signal) {
  // Under one id, asking again after a reload or from another tab takes no second use.
  const id = String(recall("joining") ?? requestId());
  remember("joining", id);
  const name = input(t("Your name"), { name: "name", dir: "auto", autocomplete: "nickname", spellcheck: "false" });
  /** @param {{token: string}} welcome */
  const joined = ({ token }) => {
    showAddress("/");
    connection.switchTo(token);
    forget("joining");
    return t("You are in. Add a password under Account, so that you can come back from any device.");
  };
  return page(
    t("You are invited"),
    greeting(),
    requestForm(t("Join"), "hello", [name, note(t("The other members will see this name."))], joined, signal, {
      id,
      fields: (typed) => ({ invite, name: typed.name }),
      beside: button(t("I have an account"), signIn, { kind: "quiet" }),
    }),
  );
}
