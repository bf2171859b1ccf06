// No control may appear under a finger that is still tapping. A contest's pages change by themselves, and the
// pages for accounts and moderation open dialogs whose button cannot be undone.

import { currentPath } from "../browser/address.js";

/** A finger has stopped tapping when it has been up for this long. */
const REST_MS = 500;
/** How far apart the taps of a double tap may land, in pixels. */
const REACH = 24;
const GUARDED = /^\/(race|duel|challenge|series|tournament|moderation|account)/;

/** @type {{x: number, y: number, before: Map<HTMLElement, string>} | null} */
let finger = null;
/** @type {Set<HTMLElement>} */
const heldBack = new Set();
const changes = new MutationObserver(holdBack);
let timer = 0;

/** Starts guarding taps on those pages, and on the bar that leads back to a race. A second call changes nothing. */
export function guardTaps() {
  addEventListener("pointerdown", pressed, true);
  addEventListener("pointerup", lifted, true);
  addEventListener("pointercancel", lifted, true);
}

/** @param {PointerEvent} event */
function pressed({ clientX: x, clientY: y, target }) {
  clearTimeout(timer);
  if (finger && Math.hypot(x - finger.x, y - finger.y) <= REACH) return;
  release();
  if (!GUARDED.test(currentPath()) && !(target instanceof Element && target.closest(".return-bars"))) return;
  finger = { x, y, before: controlsNear(x, y) };
  changes.observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden", "open"] });
}

function lifted() {
  clearTimeout(timer);
  timer = setTimeout(release, REST_MS);
}

/** The controls near a point, each with what a tap there would mean: whether it is hit, and its words. @param {number} x @param {number} y */
function controlsNear(x, y) {
  const layer = document.querySelector("dialog[open]") ?? document;
  /** @type {Map<HTMLElement, string>} */
  const near = new Map();
  for (const control of /** @type {NodeListOf<HTMLElement>} */ (layer.querySelectorAll("button, a, label"))) {
    const { left, right, top, bottom, width } = control.getBoundingClientRect();
    const distance = Math.max(left - x, x - right, top - y, y - bottom);
    if (width && distance <= REACH) near.set(control, `${distance <= 0} ${control.textContent}`);
  }
  return near;
}

function holdBack() {
  if (!finger) return;
  for (const [control, meaning] of controlsNear(finger.x, finger.y)) {
    if (finger.before.get(control) === meaning) continue;
    heldBack.add(control);
    Object.assign(control.style, { opacity: "0", pointerEvents: "none" });
  }
}

function release() {
  finger = null;
  changes.disconnect();
  for (const control of heldBack) Object.assign(control.style, { opacity: "", pointerEvents: "" });
  heldBack.clear();
}
