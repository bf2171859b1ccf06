/** @import { Screen } from "../../ui/page.js" */

import { navigate, showAddress } from "../../browser/address.js";
import { connection } from "../../browser/server.js";
import { rich, t } from "../../locales/text.js";
import { refusedAs } from "../../net/refusal.js";
import { actions, button, linkButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { page } from "../../ui/page.js";
import { playerName } from "../../ui/players/names.js";
import { offerRecoveryCode } from "../account/codes.js";
import { nameField, newPasswordField } from "../account/fields.js";
import { requestForm } from "../account/request-form.js";
import { onceWelcomed, signIn } from "../account/signing-in.js";

/** `/claim/CODE`. Only a press uses the code, so a program that opens links does not. @param {Screen} screen */
export async function show({ main, params: { code }, signal }) {
  const sheet = await sheetFor(code, signal);
  sheet.classList.add("narrow");
  sheet.classList.toggle("members-only", connection.signedOut && connection.inviteOnly);
  main.append(sheet);
}

/** @param {string} code @param {AbortSignal} signal */
async function sheetFor(code, signal) {
  try {
    await connection.request("check_claim", { code });
  } catch (error) {
    if (!refusedAs(error, "forbidden", "bad_request")) throw error;
    const onward = connection.owner ? linkButton(t("Your site"), "/site") : linkButton(t("Back to the table"), "/");
    return page(t("This link does not work"), h("p", {}, error.message), actions(onward));
  }
  const { player } = connection;
  const content = player?.account
    ? [h("p", {}, rich("You are signed in as {name}.", { name: h("strong", {}, playerName(player)) }))]
    : [nameField(null, false, t("Your name")), newPasswordField(t("Choose a password"), "password")];
  let password = "";
  /** @param {{token: string}} welcome */
  const claimed = ({ token }) => {
    showAddress("/site");
    onceWelcomed(() => {
      navigate("/site", { replace: true });
      if (password) offerRecoveryCode(password);
    });
    connection.switchTo(token);
  };
  const form = requestForm(t("Become the owner"), "claim", content, claimed, signal, {
    beside: player?.account ? undefined : button(t("I have an account"), signIn, { kind: "quiet" }),
    fields: (typed) => {
      ({ password } = typed);
      return { code, ...typed };
    },
  });
  const role = t("The owner names the site, decides who may enter, chooses its moderators and keeps its backups.");
  return page(t("Make this site yours"), h("p", {}, role), form);
}
