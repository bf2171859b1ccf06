// A barred player is offered nothing that they would be refused. A style sheet hides it, since a bar can come, or be
// lifted, while any screen is showing.

import { connection } from "../../browser/server.js";
import { t } from "../../locales/text.js";
import { h } from "../dom.js";

export const BARRED = t("A moderator has barred you. You can play alone, but not compete or change your name.");

for (const news of /** @type {const} */ (["online", "switch"])) {
  connection.on(news, () => document.documentElement.toggleAttribute("data-barred", connection.barred));
}

/** Marks a control as one that a barred player cannot use. @template {HTMLElement} Control @param {Control} control */
export function unlessBarred(control) {
  control.classList.add("unless-barred");
  return control;
}

/** Tells a barred player why a page lacks its controls. Nobody else sees it. */
export const barredNote = () => h("p", { class: "inset if-barred" }, BARRED);
