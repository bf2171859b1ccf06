/** @import { Session } from "../../game/session.js" */
/** @import { Commands } from "./commands.js" */
import { t } from "../../locales/text.js";
import { Scoreboard } from "../../table/scoreboard.js";
import { iconButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { openMenu } from "./menu.js";
import { SHORTCUTS } from "./shortcuts.js";

/** @type {(keyof Commands)[]} On a phone these lie under the thumb. */
const MOVE_TOOLS = ["auto_move", "finish", "hint", "undo", "redo"];
/** @type {(keyof Commands)[]} */
const CLOCK_TOOLS = ["pause", "resume"];
/** @type {[keyof Commands, keyof Commands][]} The two buttons of a pair take turns in one spot. */
const PAIRS = [
  ["auto_move", "finish"],
  ["pause", "resume"],
];
/** The tab bar takes the buttons' spot this long after play stops, so that a double tap on Finish cannot land on a tab. */
const REST_MS = 600;

/** The play screen's part of the header. @param {Session} session @param {Commands} commands */
export function toolbar(session, commands) {
  const scoreboard = new Scoreboard(session.signal);
  const inContest = commands.new.withheld;
  /** @type {Map<keyof Commands, HTMLElement>} */
  const tools = new Map();
  /** @param {(keyof Commands)[]} names */
  const buttons = (names) =>
    names.filter((name) => !commands[name].withheld).map((name) => tools.set(name, tool(name, commands)).get(name));
  const hasButton = (/** @type {keyof Commands} */ name) => Boolean(tools.get(name)?.offsetWidth);
  const element = h(
    "div",
    { class: "toolbar" },
    scoreboard.element,
    h("div", { class: "move-tools" }, buttons([inContest ? "resign" : "new", ...MOVE_TOOLS])),
    buttons(CLOCK_TOOLS),
    iconButton(t("Menu"), "menu", () => openMenu(commands, hasButton)),
  );

  const update = () => {
    scoreboard.show(session.view);
    const [finish, resume] = [session.allows("finish"), session.view.status === "paused"];
    const focused = document.activeElement;
    /** @type {Record<string, boolean>} */
    const hidden = { finish: !finish, auto_move: finish, resume: !resume, pause: resume };
    for (const [name, button] of tools) {
      // A button only looks disabled. It must still queue input while a reply is on its way, and keep the focus.
      button.setAttribute("aria-disabled", String(commands[name].usable?.() === false));
      button.hidden = hidden[name] ?? false;
    }
    const pair = PAIRS.find((names) => names.some((name) => hidden[name] && tools.get(name) === focused));
    for (const name of pair ?? []) if (!hidden[name]) tools.get(name)?.focus();
  };
  session.on("change", update);
  update();
  if (!inContest) markPhase(element, session);
  return element;
}

/**
 * Tells the style sheet when a phone has room for its tab bar: while the deal is `fresh`, and at `rest` in a pause or after
 * the end.
 * @param {HTMLElement} element @param {Session} session
 */
function markPhase(element, session) {
  const isPlaying = () => session.view.status === "playing";
  const settle = () => {
    element.dataset.phase = isPlaying() ? "play" : "rest";
  };
  if (isPlaying() && !session.view.moves) element.dataset.phase = "fresh";
  else settle();
  session.on("change", () => {
    if (!isPlaying()) setTimeout(settle, REST_MS);
    else if (session.view.moves || element.dataset.phase === "rest") settle();
  });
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
    title: keys ? `${command.label} (${keys})` : command.label,
    onclick,
  };
  const element = h("button", attributes, icon(command.icon), h("span", {}, command.label));
  return element;
}
