import { MENU } from "../routes.js";
import { iconButton } from "./controls.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { openSettings } from "./settings-dialog.js";

/** @typedef {{label: string, icon: string, run: () => unknown}} Command */

/** @type {Set<Command>} */
const commands = new Set([{ label: "Settings", icon: "settings", run: openSettings }]);

/** Lists a screen's own command in the menu while that screen shows. @param {Command} command @param {AbortSignal} signal */
export function addToMenu(command, signal) {
  commands.add(command);
  signal.addEventListener("abort", () => commands.delete(command));
}

export const menuButton = () => iconButton("Menu", "menu", openMenu);

function openMenu() {
  const links = MENU.map((entry) =>
    h(
      "a",
      { href: entry.path, "aria-current": entry.path === location.pathname && "page" },
      icon(entry.icon),
      entry.label,
    ),
  );
  const buttons = [...commands].map((command) => {
    const onclick = () => {
      drawer.close();
      command.run();
    };
    return h("button", { type: "button", onclick }, icon(command.icon), command.label);
  });
  const drawer = openDialog("Klondike", h("nav", { class: "menu" }, links), h("div", { class: "menu" }, buttons));
  drawer.classList.add("drawer");
}
