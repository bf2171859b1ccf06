/** @import { Session } from "../../game/session.js" */
/** @import { Commands } from "./commands.js" */
import { t } from "../../locales/text.js";
import { Scoreboard } from "../../table/scoreboard.js";
import { iconButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { openSettings } from "../settings/settings-dialog.js";
import { SHORTCUTS } from "./shortcuts.js";

/** @type {(keyof Commands)[]} What ends a game is kept well away from what is pressed all the time. */
const GAME_TOOLS = ["new", "restart", "resign"];
/** @type {(keyof Commands)[]} */
const MOVE_TOOLS = ["undo", "redo", "hint", "auto_move", "finish", "pause", "resume"];
/** @type {[keyof Commands, keyof Commands][]} Each pair takes turns in one place. */
const PAIRS = [
  ["auto_move", "finish"],
  ["pause", "resume"],
];

/** The play screen's part of the header. @param {Session} session @param {Commands} commands */
export function toolbar(session, commands) {
  const scoreboard = new Scoreboard(session.signal);
  const offered = [...GAME_TOOLS, ...MOVE_TOOLS].filter((name) => !commands[name].withheld);
  const tools = new Map(offered.map((name) => [name, tool(name, commands)]));
  const group = (/** @type {string} */ name, /** @type {(keyof Commands)[]} */ names) =>
    h(
      "div",
      { class: name },
      names.map((each) => tools.get(each)),
    );

  const update = () => {
    scoreboard.show(session.view);
    const [finish, resume] = [session.allows("finish"), session.view.status === "paused"];
    const focused = document.activeElement;
    /** @type {Record<string, boolean>} */
    const hidden = { finish: !finish, auto_move: finish, resume: !resume, pause: resume };
    for (const [name, element] of tools) {
      // They only look disabled: input must still queue while a reply is on its way, and the focus must not be lost.
      element.setAttribute("aria-disabled", String(commands[name].usable?.() === false));
      element.hidden = hidden[name] ?? false;
    }
    const pair = PAIRS.find((names) => names.some((name) => hidden[name] && tools.get(name) === focused));
    for (const name of pair ?? []) if (!hidden[name]) tools.get(name)?.focus();
  };
  session.on("change", update);
  update();
  const settings = iconButton(t("Settings"), "settings", openSettings);
  return h(
    "div",
    { class: "toolbar" },
    group("game-tools", GAME_TOOLS),
    scoreboard.element,
    group("move-tools", MOVE_TOOLS),
    settings,
  );
}

/** @param {keyof Commands} name @param {Commands} commands */
function tool(name, commands) {
  const command = commands[name];
  const keys = SHORTCUTS.find((shortcut) => shortcut.command === name)?.keys;
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    // After a click, Space belongs to the table again.
    if (event.detail) element.blur();
    command.run();
  };
  const attributes = {
    type: "button",
    class: "tool",
    "data-tool": name,
    title: keys && `${command.label} (${keys})`,
    onclick,
  };
  const element = h("button", attributes, icon(command.icon), h("span", {}, command.label));
  return element;
}
