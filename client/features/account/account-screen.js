/** @import { Named } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */

import { connection } from "../../browser/server.js";
import { t } from "../../locales/text.js";
import { button } from "../../ui/controls.js";
import { download } from "../../ui/download.js";
import { page } from "../../ui/page.js";
import { barredNote, unlessBarred } from "../../ui/players/barred.js";
import { playerName } from "../../ui/players/names.js";
import { guardTaps } from "../../ui/taps.js";
import { showRefusal } from "../../ui/toast.js";
import { newRecoveryCode, signInAnotherDevice } from "./codes.js";
import { changePassword, deleteMe, rename, signOut } from "./forms.js";
import { guestOffer } from "./guest-offer.js";
import { setting } from "./setting.js";

/** `/account`. @param {Screen} screen */
export function show({ main, signal }) {
  guardTaps();
  const draw = () => connection.player && main.replaceChildren(accountPage(connection.player));
  connection.on("player", draw, signal);
  draw();
}

/** @param {Named} player */
function accountPage(player) {
  const save = button(t("Download"), async () => {
    save.disabled = true;
    await downloadData().catch(showRefusal);
    save.disabled = false;
  });
  const sheet = page(
    t("Account"),
    barredNote(),
    !player.account && guestOffer(),
    setting(playerName(player), unlessBarred(button(t("Change name"), rename))),
    player.account && [
      setting(t("Password"), button(t("Change password"), changePassword)),
      setting(t("Recovery code"), button(t("Make a new code"), newRecoveryCode)),
      setting(
        t("Another device"),
        button(t("Show QR code"), () => signInAnotherDevice().catch(showRefusal)),
      ),
      setting(t("This browser"), button(t("Sign out"), signOut)),
    ],
    setting(t("Your data"), save),
    setting(t("Leaving"), button(t("Delete me"), deleteMe, { kind: "danger" })),
  );
  sheet.classList.add("narrow");
  return sheet;
}

async function downloadData() {
  // The first page has everything but the later games, so the other pages add only those.
  const { type, re, next, ...data } = { re: "", ...(await connection.request("my_data", {})) };
  for (let after = next; after !== null; ) {
    const page = await connection.request("my_data", { after });
    data.games.push(...page.games);
    after = page.next;
  }
  download("klondike-data.json", JSON.stringify(data));
}
