// This replaces every screen while the browser has no player: it is a stranger to a closed site, or was signed out from
// another device.

/** @import { Refusal } from "../../net/refusal.js" */
/** @import { Screen } from "../../ui/page.js" */

import { showAddress } from "../../browser/address.js";
import { connection } from "../../browser/server.js";
import { site } from "../../browser/site.js";
import { forget, recall, remember } from "../../browser/storage.js";
import { t } from "../../locales/text.js";
import { requestId } from "../../net/connection.js";
import { refusedAs } from "../../net/refusal.js";
import { actions, button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { languagePicker } from "../../ui/language-picker.js";
import { page } from "../../ui/page.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { backToGuest, leftGuest } from "./left-guest.js";
import { input, note, requestForm } from "./request-form.js";
import { signedIn, signIn, signInFields } from "./signing-in.js";

stylesheet("/features/account/account.css");

/** @typedef {{title: string, text: string, maySignIn?: boolean}} Cause */

/** @param {Screen} screen */
export async function show({ main, params, signal }) {
  const sheet = await sheetFor(connection.tokenRefusal, params.code, signal);
  sheet.classList.add("narrow");
  sheet.classList.toggle("members-only", connection.inviteOnly);
  sheet.append(languagePicker() || "");
  main.append(sheet);
}

/** @param {Refusal | null} refusal Of this browser's token. @param {string | undefined} invite @param {AbortSignal} signal */
function sheetFor(refusal, invite, signal) {
  const cause = refusal && causeOf(refusal);
  if (cause && !connection.inviteOnly) return signedOut(cause);
  if (invite) return invited(invite, signal);
  return refusal?.code === "forbidden" ? removed(refusal) : stranger(cause, signal);
}

/** Why this browser's token was refused. After a while the server no longer knows the cause. @param {Refusal} refusal @returns {Cause} */
function causeOf({ cause, message }) {
  if (cause === "deleted") {
    return { title: t("Your account has been deleted"), text: t("Its name, games and results are gone.") };
  }
  return { title: t("You were signed out"), text: cause ? message : t("Sign in again to go on."), maySignIn: true };
}

/** @param {Refusal} refusal */
const removed = ({ message }) =>
  page(
    t("You are no longer a member"),
    h("p", {}, message),
    actions(guestButton(), button(t("Sign in as someone else"), signIn)),
  );

/** A closed site has no new guests, but this browser may have left one behind. */
const guestButton = () => leftGuest() && button(t("Play as a guest"), backToGuest, { kind: "quiet" });

/** @param {Cause} cause */
const signedOut = ({ title, text, maySignIn }) =>
  page(
    title,
    h("p", {}, text),
    actions(
      button(t("Play as a guest"), backToGuest, maySignIn ? {} : { kind: "primary" }),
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
    requestForm(t("Sign in"), "sign_in", signInFields(), signedIn, signal, { beside: guestButton() ?? undefined }),
  );

/** The invitation is used only when Join is pressed, so a program that previews the link does not use it up. @param {string} invite @param {AbortSignal} signal */
async function invited(invite, signal) {
  const signInInstead = button(t("I have an account"), signIn, { kind: "quiet" });
  try {
    // A press whose answer was lost may have taken the last use, and still lets this browser in.
    if (recall("invitation") !== invite) await connection.request("check_invite", { invite });
  } catch (error) {
    if (!refusedAs(error, "forbidden", "bad_request")) throw error;
    return page(t("This invitation does not work"), h("p", {}, error.message), actions(signInInstead));
  }
  // The request keeps its id, so that asking again after a reload or from another tab does not use the invitation twice.
  const id = String(recall("joining") ?? requestId());
  remember("joining", id);
  const name = input(t("Your name"), { name: "name", dir: "auto", autocomplete: "nickname", spellcheck: "false" });
  /** @param {{token: string}} welcome */
  const joined = ({ token }) => {
    showAddress("/club");
    connection.switchTo(token);
    forget("joining");
    forget("invitation");
    return t("You are in. Add a password under Me, so that you can come back from any device.");
  };
  return page(
    t("You are invited"),
    greeting(),
    requestForm(t("Join"), "hello", [name, note(t("The other members will see this name."))], joined, signal, {
      id,
      fields: (typed) => {
        remember("invitation", invite);
        return { invite, name: typed.name };
      },
      beside: signInInstead,
    }),
  );
}
