/** @import { Named } from "../../net/messages.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Screen } from "../../ui/page.js" */

import { connection } from "../../browser/server.js";
import { t } from "../../locales/text.js";
import { barredNote, unlessBarred } from "../../ui/barred.js";
import { actions, button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { download } from "../../ui/download.js";
import { playerName } from "../../ui/names.js";
import { page } from "../../ui/page.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { guardTaps } from "../../ui/taps.js";
import { showRefusal } from "../../ui/toast.js";
import { changePassword, deleteMe, register, rename, signIn, signOut } from "./forms.js";

stylesheet("/features/account/account.css");

/** `/account`. @param {Screen} screen */
export function show({ main, signal }) {
  guardTaps();
  const draw = () => connection.player && main.replaceChildren(accountPage(connection.player));
  connection.on("player", draw, signal);
  draw();
}

/** @param {Child} title @param {string} note @param {HTMLElement} control */
const setting = (title, note, control) =>
  h("div", { class: "setting" }, h("div", {}, h("strong", {}, title), h("p", { class: "note" }, note)), control);

/** @param {Named} player */
function accountPage(player) {
  const guest = h(
    "section",
    { class: "inset guest" },
    h("strong", {}, t("You are a guest, and your games live in this browser.")),
    h(
      "p",
      {},
      t("Clear its cookies and data, and they are gone. A password keeps them, and lets you play them on any device."),
    ),
    connection.inviteOnly && h("p", {}, t("Without one, you would need a new invitation to get back in.")),
    actions(button(t("Add a password"), register, { kind: "primary" }), button(t("Sign in"), signIn)),
  );
  const save = button(t("Download"), async () => {
    save.disabled = true;
    await downloadData().catch(showRefusal);
    save.disabled = false;
  });
  const sheet = page(
    t("Account"),
    barredNote(),
    !player.account && guest,
    setting(playerName(player), t("Your name, as others see it."), unlessBarred(button(t("Change name"), rename))),
    player.account && [
      setting(
        t("Password"),
        t("Changing it signs out your other devices."),
        button(t("Change password"), changePassword),
      ),
      setting(t("This browser"), t("It is signed in to your account."), button(t("Sign out"), signOut)),
    ],
    setting(t("Your data"), t("Every game and move, as a JSON file."), save),
    setting(
      t("Leaving"),
      t("Erase your name, games and results."),
      button(t("Delete me"), deleteMe, { kind: "danger" }),
    ),
  );
  sheet.classList.add("narrow");
  return sheet;
}

async function downloadData() {
  // All but the envelope of the first page, which has some fields that later ones leave empty.
  const { type, re, next, ...data } = { re: "", ...(await connection.request("my_data", {})) };
  for (let after = next; after !== null; ) {
    const page = await connection.request("my_data", { after });
    data.games.push(...page.games);
    after = page.next;
  }
  download("klondike-data.json", JSON.stringify(data));
}
