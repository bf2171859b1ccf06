/** @import { GameInfo, View } from "../../net/messages.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Screen } from "../../ui/page.js" */

import { dealName, rulesName } from "../../game/words.js";
import { t } from "../../locales/text.js";
import { Scoreboard } from "../../table/scoreboard.js";
import { Table } from "../../table/table.js";
import { dotted } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { setTitle } from "../../ui/page.js";
import { plainName, playerLink } from "../../ui/players/names.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { contestLink, contestOf } from "./played-for.js";

stylesheet(
  "/features/replay/playback-controls.css",
  "/features/replay/panel.css",
  "/features/replay/replay.css",
  "/features/replay/marks.css",
);

/** Where a game is looked at, live or replayed: a table, a strip of controls below it, and a panel beside it. */
export class Viewer {
  strip = h("div", { class: "playback-controls" });
  panel = h("div", { class: "viewer-panel" });

  /** @param {Screen} screen */
  constructor({ main, tools, signal }) {
    const felt = h("div", { class: "felt" });
    this.signal = signal;
    this.element = h("div", { class: "viewer" }, felt, this.strip, this.panel);
    main.replaceChildren(this.element);
    this.table = new Table(felt, signal);
    this.scoreboard = new Scoreboard(signal, { live: false });
    tools.append(this.scoreboard.element);
  }

  /** @param {View} view */
  show(view) {
    this.table.show(view);
    this.scoreboard.show(view);
  }
}

/** Whose game this is, and on what. @param {GameInfo} info @param {View} view Of the attempt shown. @param {Child} status @param {Child} when */
export function gameHeading(info, { deal, attempt }, status, when) {
  const { player, rules, practice, imported, house } = info;
  setTitle(t("{name} on {deal}", { name: plainName(player), deal: dealName(deal) }));
  const contest = contestOf(info, attempt);
  const against = house ? t("Played by a program") : contest && contestLink(contest);
  const kind = practice ? t("Practice") : imported ? t("Imported") : against;
  return h(
    "div",
    { class: "game-heading" },
    h("h1", {}, playerLink(player)),
    status,
    h("p", { class: "note" }, dotted(dealName(deal), rulesName(rules), kind, when)),
  );
}

/** One of the panel's tools: a link, or a button. @param {string} label @param {string} name The icon's. @param {string | (() => unknown)} target */
export const tool = (label, name, target) =>
  typeof target === "string"
    ? h("a", { class: "tool", href: target }, icon(name), label)
    : h("button", { class: "tool", type: "button", onclick: target }, icon(name), label);

/** @param {Child[]} tools */
export const toolList = (...tools) => h("div", { class: "tool-list" }, tools);
