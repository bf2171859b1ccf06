/** @import { Child } from "./dom.js" */
import { t } from "../locales/text.js";
import { button } from "./controls.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";

/** @param {Child[]} paragraphs */
export const howRankingWorks = (...paragraphs) => explainer(t("How ranking works"), ...paragraphs);

/** A quiet button that keeps some rules one press away. @param {string} title @param {Child[]} paragraphs */
export function explainer(title, ...paragraphs) {
  const open = () => openDialog(title, ...paragraphs.map((text) => h("p", {}, text)));
  return button(title, open, { kind: "quiet", icon: "help" });
}

/** The row under a table, for its quiet controls. @param {Child[]} controls */
export const tableFoot = (...controls) => h("div", { class: "table-foot" }, controls);
