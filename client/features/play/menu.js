// A game's menu: the commands that have no button in sight, and the site's places where the table leaves no room for them.

/** @import { Commands } from "./commands.js" */
import { t } from "../../locales/text.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { placesBar } from "../../ui/places.js";

/** @type {(keyof Commands)[]} */
const MENU = ["redo", "pause", "restart", "resign", "share", "broadcast", "keys", "settings"];

/** @param {Commands} commands @param {(name: keyof Commands) => boolean} hasButton */
export function openMenu(commands, hasButton) {
  const offered = MENU.filter((name) => !commands[name].withheld && commands[name].usable?.() !== false);
  const rows = offered
    .filter((name) => !hasButton(name))
    .map((name) => {
      const command = commands[name];
      const onclick = () => {
        dialog.close();
        command.run();
      };
      return h("button", { type: "button", "data-command": name, onclick }, icon(command.icon), command.label);
    });
  const dialog = openDialog(t("Menu"), h("div", { class: "menu" }, rows), placesBar());
  dialog.classList.add("game-menu");
}
