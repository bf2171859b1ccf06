/** @import { Hand } from "./hand.js" */

import { COLUMNS, PILES, spotsOf } from "../../../game/piles.js";
import { t } from "../../../locales/text.js";
import { onKey } from "../../../ui/dom.js";
import { keyName } from "../../../ui/keys.js";
import { announce } from "../../../ui/toast.js";

const KEYS = [..."1234567 ", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Escape", "Enter"];

/** Whether the last input was a key. Before any input, only a touch screen is taken to have no keys. */
let byKeys = !matchMedia("(pointer: coarse)").matches;
for (const type of ["keydown", "pointerdown"]) {
  const note = () => {
    byKeys = type === "keydown";
    // The cursor has the focus from the start, for a screen reader, but is drawn only for one who has used a key.
    if (byKeys) document.documentElement.dataset.keys = "";
  };
  addEventListener(type, note, { capture: true });
}

/** The keyboard's place on the table. It is the real focus, so a screen reader follows it. */
export class Cursor {
  #pile = "stock";
  /** How many cards lie on the one under the cursor. */
  #depth = 0;
  /** @type {HTMLElement | undefined} */
  #element;

  /** @param {Hand} hand @param {AbortSignal} signal */
  constructor(hand, signal) {
    this.hand = hand;
    this.table = hand.table;
    onKey((event) => this.#key(event), signal);
    for (const pile of PILES) {
      const slot = this.table.slots[pile];
      // Only assistive tools can click these elements.
      slot.element.addEventListener("click", ({ target }) => {
        const at = slot.spotElements.indexOf(/** @type {HTMLElement} */ (target));
        if (at < 0) return;
        this.#goTo(pile, slot.spotElements.length - 1 - at);
        this.#press();
      });
    }
  }

  get #spot() {
    return spotsOf(this.table.piles, this.#pile).reverse()[this.#depth];
  }

  /**
   * Puts the cursor back on its pile after the cards have changed. For a player at the keys it also takes up a focus
   * that is nowhere, as on arrival or when a button has gone.
   * @param {boolean} focus
   */
  refresh(focus) {
    const elements = this.table.slots[this.#pile].spotElements.reverse();
    this.#depth = Math.min(this.#depth, elements.length - 1);
    if (this.#element) this.#element.tabIndex = -1;
    this.#element = elements[this.#depth];
    this.#element.tabIndex = 0;
    if (focus || (byKeys && document.activeElement?.matches("body, main")))
      this.#element.focus({ preventScroll: true });
    this.table.mark("cursor", [this.#spot]);
  }

  /** @param {string} pile */
  #goTo(pile, depth = 0) {
    this.#pile = pile;
    this.#depth = depth;
    this.refresh(true);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const key = keyName(event, KEYS);
    if (!key || this.hand.session.view.status !== "playing") return;
    const onControl = event.target instanceof Element && event.target.closest("button, a");
    const column = COLUMNS[Number(key) - 1];
    if (column) this.#goTo(column);
    else if (key === "ArrowLeft") this.#across(-1);
    else if (key === "ArrowRight") this.#across(1);
    else if (key === "ArrowUp") this.#along(-1);
    else if (key === "ArrowDown") this.#along(1);
    else if (key === "Escape") this.#cancel();
    else if (onControl) return;
    else if (key === " ") this.#press();
    else this.#press({ obvious: !this.hand.held && this.#pile !== "stock" });
    event.preventDefault();
  }

  #press({ obvious = false } = {}) {
    this.refresh(true);
    if (obvious) this.hand.playBest(this.#spot);
    else this.hand.press(this.#spot);
  }

  #cancel() {
    if (this.hand.held) announce(t("Put back."));
    this.hand.letGo();
  }

  /** To the next pile in reading order, and round again. @param {number} step */
  #across(step) {
    const order = Object.keys(this.table.layout.origins);
    this.#goTo(order[(order.indexOf(this.#pile) + step + order.length) % order.length]);
  }

  /** Along a run, and from its end to the nearest pile above or below. @param {number} step 1 is down. */
  #along(step) {
    const depth = this.#depth - step;
    const inRun = !this.hand.held && depth >= 0 && depth < spotsOf(this.table.piles, this.#pile).length;
    if (inRun) return this.#goTo(this.#pile, depth);
    const { origins } = this.table.layout;
    const here = origins[this.#pile];
    const away = (/** @type {string} */ pile) => Math.hypot(origins[pile].x - here.x, origins[pile].y - here.y);
    const beyond = PILES.filter((pile) => (origins[pile].y - here.y) * step > 0).sort((a, b) => away(a) - away(b));
    if (beyond.length) this.#goTo(beyond[0]);
    else this.refresh(true);
  }
}
