import { addressOf } from "../browser/address.js";

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>} Attributes */

/**
 * Builds an element. `onclick` and the like add listeners; attributes and children that are false or null are left
 * out. Strings become text, never markup. An `href` or a `src` is a path from the site's root.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * The same for SVG.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} Built
 * @param {Built} element @param {Attributes} attributes @param {(Child | Child[])[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (typeof value === "string" && ["href", "src"].includes(name)) element.setAttribute(name, addressOf(value));
    else if (isGiven(value)) element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children.flat().filter(isGiven)) element.append(child instanceof Node ? child : String(child));
  return element;
}

/** @param {unknown} value */
const isGiven = (value) => value !== false && value !== null && value !== undefined;

/** Writes only a change, since any write costs a layout. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Moves only what is out of place, so that a list can change under a finger or the focus. @param {Element} parent @param {Node[]} children */
export function setChildren(parent, children) {
  const [wanted, focused] = [new Set(children), document.activeElement];
  for (const child of [...parent.childNodes]) if (!wanted.has(child)) child.remove();
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
}

/** Replaces the children only if the new ones differ, so that news of no change costs no focus or selection. @param {Element} parent @param {(Child | Child[])[]} children */
export function redraw(parent, ...children) {
  const [before, after] = [parent.childNodes, [...h("div", {}, ...children).childNodes]];
  const isSame = before.length === after.length && after.every((node, index) => node.isEqualNode(before[index]));
  if (!isSame) parent.replaceChildren(...after);
}

/**
 * Listens for the page's own keys: none while a dialog is open or a field is being typed in.
 * @param {(event: KeyboardEvent) => void} listener @param {AbortSignal} signal
 */
export function onKey(listener, signal) {
  /** @param {KeyboardEvent} event */
  const unlessTyping = (event) => {
    const typing = event.target instanceof Element && event.target.closest("input, select, textarea");
    if (!typing && !document.querySelector("dialog[open]")) listener(event);
  };
  addEventListener("keydown", unlessTyping, { signal });
}
