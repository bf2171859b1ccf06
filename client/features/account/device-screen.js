/** @import { Screen } from "../../ui/page.js" */

import { navigate, showAddress } from "../../browser/address.js";
import { connection } from "../../browser/server.js";
import { rich, t } from "../../locales/text.js";
import { refusedAs } from "../../net/refusal.js";
import { actions, linkButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { page } from "../../ui/page.js";
import { playerName } from "../../ui/players/names.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { toast } from "../../ui/toast.js";
import { note, requestForm } from "./request-form.js";
import { signingIn } from "./signing-in.js";

stylesheet("/features/account/account.css");

/** `/sign-in/CODE`. Only a press uses the code, and the player first sees whose account it opens. @param {Screen} screen */
export async function show({ main, params: { code }, signal }) {
  const sheet = await sheetFor(code, signal);
  sheet?.classList.add("narrow");
  sheet?.classList.toggle("members-only", connection.signedOut && connection.inviteOnly);
  main.append(sheet ?? "");
}

/** @param {string} code @param {AbortSignal} signal */
async function sheetFor(code, signal) {
  let account;
  try {
    ({ player: account } = await connection.request("check_device_code", { code }));
  } catch (error) {
    if (!refusedAs(error, "forbidden", "bad_request")) throw error;
    const onward = linkButton(t("Sign in with a password"), "/account");
    return page(t("This link does not work"), h("p", {}, error.message), actions(onward));
  }
  const { player } = connection;
  if (player?.id === account.id) {
    navigate("/", { replace: true });
    return void toast(t("This browser is signed in already."));
  }
  const { content, choice, done } = signingIn();
  const question = h("p", {}, rich("Sign this browser in as {name}?", { name: h("strong", {}, playerName(account)) }));
  const caution = player?.account && note(t("That signs out the account that is here now."));
  /** @param {{token: string}} welcome */
  const finish = (welcome) => {
    showAddress("/");
    return done(welcome);
  };
  const form = requestForm(t("Sign in"), "sign_in_device", [question, caution, ...content], finish, signal, {
    fields: async (typed) => ({ code, ...(await choice(typed)) }),
  });
  return page(t("Sign in"), form);
}
