import { button } from "./controls.js";
import { h } from "./dom.js";

const toasts = h("div", { class: "toasts", role: "status" });
const spoken = h("div", { class: "unseen", role: "log", "aria-live": "polite" });
document.body.append(toasts, spoken);
let timer = 0;

/** @typedef {{label: string, run: () => unknown, aside?: boolean}} Offer One that is `aside` is not the main choice. */

/**
 * Shows and speaks a passing message, in place of the last one. A message with an offer stays longer.
 * @param {string} text @param {(Offer | false | undefined)[]} offers
 */
export function toast(text, ...offers) {
  const buttons = offers.flatMap((offer) => (offer ? offerButton(offer) : []));
  clearTimeout(timer);
  toasts.replaceChildren(h("div", { class: "toast" }, text, buttons));
  timer = setTimeout(clearToast, buttons.length ? 20_000 : 2500 + 40 * text.length);
}

/** @param {Offer} offer */
function offerButton({ label, run, aside }) {
  const accept = () => {
    clearToast();
    run();
  };
  return button(label, accept, aside ? {} : { kind: "primary" });
}

export function clearToast() {
  toasts.replaceChildren();
}

/** An offer is about a position, and must not outlast it. */
export function withdrawOffer() {
  if (toasts.querySelector("button")) clearToast();
}

/** Says something to screen readers alone. @param {string} text */
export function announce(text) {
  spoken.append(h("p", {}, text));
  if (spoken.childElementCount > 5) spoken.firstElementChild?.remove();
}

/** For the `catch` of a request whose refusal leaves the screen as it is. @param {Error} refusal */
export const showRefusal = (refusal) => toast(refusal.message);
