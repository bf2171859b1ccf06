/** @typedef {{label: string, icon: string, run: () => unknown, withheld?: boolean, usable?: () => boolean}} Command */

/** @type {Set<Command>} */
export const menuCommands = new Set();

/** Lists a screen's own command in the menu while that screen shows. @param {Command} command @param {AbortSignal} signal */
export function addToMenu(command, signal) {
  menuCommands.add(command);
  signal.addEventListener("abort", () => menuCommands.delete(command));
}
