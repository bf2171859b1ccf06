/** @import { Child } from "../../ui/dom.js" */
import { h } from "../../ui/dom.js";
import { stylesheet } from "../../ui/stylesheet.js";

stylesheet("/features/account/account.css");

/** A row that says how something stands, with the control that changes it. @param {Child} title @param {HTMLElement} control @param {Child | Child[]} [note] */
export const setting = (title, control, note) =>
  h(
    "div",
    { class: "setting" },
    h("div", {}, h("strong", {}, title), note && h("p", { class: "note" }, note)),
    control,
  );
