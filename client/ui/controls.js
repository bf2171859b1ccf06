/** @import { Attributes, Child } from "./dom.js" */
import { h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @param {string} label @param {() => unknown} onclick
 * @param {{kind?: "primary" | "danger" | "quiet", icon?: string}} look
 */
export function button(label, onclick, look = {}) {
  const attributes = { type: "button", class: `button ${look.kind ?? ""}`, onclick };
  return h("button", attributes, look.icon && icon(look.icon), label);
}

/** @param {string} label @param {string} name The icon's. @param {() => unknown} onclick */
export const iconButton = (label, name, onclick) =>
  h("button", { type: "button", class: "icon-button", "aria-label": label, title: label, onclick }, icon(name));

/** @param {string} label @param {string} href @param {{kind?: "primary" | "quiet", icon?: string}} look */
export const linkButton = (label, href, look = {}) =>
  h("a", { class: `button ${look.kind ?? ""}`, href }, look.icon && icon(look.icon), label);

/** @param {string} label @param {string} name The icon's. @param {string} href */
export const iconLink = (label, name, href) =>
  h("a", { class: "icon-button", href, "aria-label": label, title: label }, icon(name));

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

/** An on/off switch. @param {string} label @param {string} note @param {Attributes} attributes The checkbox's. */
export function toggle(label, note, attributes) {
  const text = h("span", {}, label, note && h("small", {}, note));
  return h("label", { class: "toggle" }, text, h("input", { type: "checkbox", role: "switch", ...attributes }));
}

/**
 * One choice out of a few, side by side.
 * @param {string} legend @param {string} name @param {Record<string, string>} labels By value. @param {string} chosen
 */
export function segmented(legend, name, labels, chosen) {
  const options = Object.entries(labels).map(([value, label]) =>
    h("label", {}, h("input", { type: "radio", name, value, checked: value === chosen }), h("span", {}, label)),
  );
  return h("fieldset", { class: "segmented" }, h("legend", {}, legend), h("div", {}, options));
}

/** A row of labelled figures. @param {Record<string, Child>} values By label. */
export function figures(values) {
  const pairs = Object.entries(values).map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value)));
  return h("dl", { class: "figures" }, pairs);
}

/** Keeps what few players need one press away. @param {string} label @param {(Child | Child[])[]} content */
export const disclosure = (label, ...content) =>
  h("details", { class: "disclosure" }, h("summary", {}, label), ...content);

/** `figures`, each on a tile of its own. @param {Record<string, Child>} values By label. */
export const tiles = (values) => h("div", { class: "tiles" }, figures(values));

/** @param {Child[]} buttons */
export const actions = (...buttons) => h("div", { class: "actions" }, buttons);

/** @param {Child} text @param {"won" | "open" | "live" | "plain"} kind */
export const tag = (text, kind = "plain") => h("span", { class: `tag ${kind}` }, text);

/** Joins the phrases that are not empty with dots. Lines break only at the dots. @param {Child[]} phrases */
export const dotted = (...phrases) =>
  phrases.filter(Boolean).flatMap((phrase, index) => [index > 0 && " · ", h("span", { class: "phrase" }, phrase)]);

/**
 * A labelled drop-down list.
 * @param {string} label @param {string[][]} options Each `[value, text]`. @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function picker(label, options, chosen, choose) {
  const items = options.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  /** @type {HTMLSelectElement} */
  const select = h("select", { "aria-label": label, onchange: () => choose(select.value) }, items);
  return field(label, select);
}

/** `segmented`, outside a form. @param {string} label @param {Record<string, string>} labels @param {string} chosen @param {(value: string) => void} choose */
export function tabs(label, labels, chosen, choose) {
  const choice = segmented(label, label, labels, chosen);
  choice.addEventListener("change", ({ target }) => choose(/** @type {HTMLInputElement} */ (target).value));
  return choice;
}
