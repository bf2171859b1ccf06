/** @import { Session } from "../../game/session.js" */
/** @import { Commands } from "./commands.js" */
import { t, tc } from "../../locales/text.js";
import { openDialog } from "../../ui/dialog.js";
import { h, onKey } from "../../ui/dom.js";
import { keyName } from "../../ui/keys.js";

/** @type {{keys: string, does: string, command?: keyof Commands}[]} A key without a command is handled by the cursor. */
export const SHORTCUTS = [
  { keys: "← →", does: t("Move between piles") },
  { keys: "↑ ↓", does: t("Move along a run, or between the rows") },
  { keys: "1–7", does: t("Go to a column") },
  { keys: t("Space"), does: t("Pick up or put down; on the stock, draw") },
  { keys: t("Enter"), does: t("Play the card to its best place") },
  { keys: t("Esc"), does: t("Put the card back") },
  { keys: "D", does: tc("action", "Draw"), command: "draw" },
  { keys: "A", does: t("Auto-Move"), command: "auto_move" },
  { keys: "F", does: t("Finish"), command: "finish" },
  { keys: "H", does: t("Hint, from the cards that you have seen"), command: "hint" },
  { keys: "K", does: t("Peek: a hint that looks at the hidden cards"), command: "peek" },
  { keys: "P", does: t("Pause or resume"), command: "pause" },
  { keys: "Ctrl+Z", does: t("Undo (⌘Z on a Mac)"), command: "undo" },
  { keys: "Ctrl+Shift+Z", does: t("Redo (⇧⌘Z on a Mac)"), command: "redo" },
  { keys: "F2", does: t("New Game"), command: "new" },
  { keys: "?", does: t("This list"), command: "keys" },
];

/** @param {Commands} commands */
const shortcutsTo = (commands) => SHORTCUTS.filter(({ command }) => !(command && commands[command].withheld));

export function keyList(shortcuts = SHORTCUTS) {
  const rows = shortcuts.flatMap(({ keys, does }) => [
    h("dt", {}, h("kbd", {}, keys.replace(/^Ctrl/, t("Ctrl")))),
    h("dd", {}, does),
  ]);
  return h("dl", { class: "keys" }, rows);
}

/** @param {Commands} commands */
export function openKeys(commands) {
  openDialog(t("Keyboard"), keyList(shortcutsTo(commands)));
}

/** @param {Session} session @param {Commands} commands */
export function listenForShortcuts(session, commands) {
  onKey((event) => {
    const shortcuts = shortcutsTo(commands);
    const names = shortcuts.map(({ keys }) => keys);
    const name = keyName(event, names);
    const command = shortcuts.find(({ keys }) => keys === name)?.command;
    if (!command) return;
    event.preventDefault();
    if (event.repeat && !["draw", "undo", "redo"].includes(command)) return;
    commands[command === "pause" && session.view.status === "paused" ? "resume" : command].run();
  }, session.signal);
}
