/** @import { Spot } from "../../../game/piles.js" */
/** @import { Point } from "../../../table/layout.js" */
/** @import { Sprite } from "../../../table/sprite.js" */
/** @import { Hand } from "./hand.js" */
import { onePressPlays } from "../../../browser/settings.js";
import { FOUNDATIONS, runFrom, topOf } from "../../../game/piles.js";

const DRAG_FROM_PX = 5;
/** A press that ends within this many card widths of its start is a tap, however it wandered. */
const SHAKE = 0.3;
const DOUBLE_TAP_MS = 400;

/**
 * @typedef {object} Press
 * @property {number} pointerId
 * @property {Spot} spot
 * @property {Point} start In the window.
 * @property {Hand["held"]} heldBefore
 * @property {Sprite[]} run The cards being dragged, once the pointer has moved far enough.
 * @property {Point[]} places Where those cards lay when they were lifted. Their column may be laid out again during the drag.
 */

/** Mouse, pen and touch. Cards are found by where they belong, so input never waits for an animation. */
export class Pointer {
  /** @type {Press | null} */
  #press = null;
  /** @type {{time: number, point: Point, card: string | null, played: boolean} | null} */
  #lastTap = null;

  /** @param {Hand} hand @param {AbortSignal} signal */
  constructor(hand, signal) {
    this.hand = hand;
    this.table = hand.table;
    const { element } = this.table;
    element.addEventListener("pointerdown", (event) => this.#down(event));
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    addEventListener("pointermove", (event) => this.#move(event), { signal });
    addEventListener("pointerup", (event) => this.#up(event), { signal });
    for (const type of ["pointercancel", "keydown", "blur", "resize"])
      addEventListener(type, () => this.cancel(), { signal });
    hand.session.on("overtaken", () => this.cancel());
  }

  get pressed() {
    return this.#press !== null;
  }

  /** Ends a drag as if it had not begun. */
  cancel() {
    if (this.#press?.run.length) this.hand.letGo();
    this.#release();
  }

  #release() {
    for (const sprite of this.#press?.run ?? []) sprite.release();
    this.table.mark("over", []);
    this.#press = null;
  }

  /** @param {PointerEvent} event */
  #down(event) {
    // A screen reader's press also sends a click, which the cursor handles.
    const spoken = event.target instanceof Element && event.target.closest(".spots");
    if (spoken || (this.#press && this.#press.pointerId !== event.pointerId)) return;
    this.cancel();
    if (this.hand.session.view.status !== "playing") return;
    const { left, top } = this.table.element.getBoundingClientRect();
    const spot = this.table.spotAt({ x: event.clientX - left, y: event.clientY - top }, this.hand.held !== null);
    if (!spot) this.hand.letGo();
    else if (event.button === 2 && spot.card) this.hand.sendHome(spot.card);
    else if (event.button !== 0) return;
    else if (spot.pile === "stock") this.hand.press(spot);
    else {
      const start = { x: event.clientX, y: event.clientY };
      this.#press = { pointerId: event.pointerId, spot, start, heldBefore: this.hand.held, run: [], places: [] };
    }
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (press?.pointerId !== event.pointerId || !press.spot.card) return;
    if (!press.run.length && distance(event, press.start) < DRAG_FROM_PX) return;
    if (!press.run.length) this.#lift(press);
    if (!this.hand.held) return this.cancel();
    for (const [at, sprite] of press.run.entries()) sprite.carry(carried(press, event, at));
    const choices = this.hand.choicesAmong(this.table.pilesUnder(carried(press, event)));
    const over = choices.find((pile) => this.hand.targets.includes(pile));
    this.table.mark("over", over ? [topOf(this.table.piles, over)] : []);
  }

  /** @param {Press} press */
  #lift(press) {
    const { pack, piles } = this.table;
    this.hand.pickUp(press.spot);
    if (this.hand.held) press.run = runFrom(piles, press.spot).flatMap((spot) => pack.spriteAt(spot) ?? []);
    press.places = press.run.map(({ place }) => place);
    for (const sprite of press.run) sprite.hold(pack.nextLayer());
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (press?.pointerId !== event.pointerId) return;
    this.#release();
    if (distance(event, press.start) < SHAKE * this.table.layout.width) {
      if (press.run.length) this.hand.pickUp(press.heldBefore ?? { pile: press.spot.pile, card: null });
      this.#tap(press.spot, event);
    } else if (press.run.length) this.hand.putDown(this.table.pilesUnder(carried(press, event)));
  }

  /** @param {Spot} spot @param {PointerEvent} event */
  #tap(spot, event) {
    const { hand } = this;
    const last = this.#lastTap;
    const double =
      last && event.timeStamp - last.time < DOUBLE_TAP_MS && distance(event, last.point) < this.table.layout.width / 2;
    this.#lastTap = null;
    // The first half of this double tap has played a card, so the second must not play another.
    if (double && last.played) return;
    // Taking a card back from a foundation costs points, so it takes a drag, or a tap on the card and one on its column.
    const playable = spot.card !== null && !FOUNDATIONS.includes(spot.pile);
    if (double && playable && spot.card === last.card) return hand.playBest(spot);
    const wasHeld = spot.card === hand.held?.card;
    if (hand.prefers(spot)) hand.letGo();
    const onePress = onePressPlays(event.pointerType !== "mouse");
    const playsAtOnce = onePress && playable && !hand.held;
    // Where a tap only picks a card up, the tap that follows a move can do no harm, and a quick player means it.
    const played = playsAtOnce || (onePress && hand.choicesAmong([spot.pile]).length > 0);
    if (playsAtOnce) hand.playBest(spot);
    else hand.press(spot);
    const card = wasHeld ? spot.card : (hand.held?.card ?? null);
    this.#lastTap = { time: event.timeStamp, point: { x: event.clientX, y: event.clientY }, card, played };
  }
}

/** @param {PointerEvent} event @param {Point} point */
const distance = (event, { x, y }) => Math.hypot(event.clientX - x, event.clientY - y);

/** Where a dragged card is now. @param {Press} press @param {PointerEvent} event */
const carried = ({ places, start }, event, at = 0) => ({
  x: places[at].x + event.clientX - start.x,
  y: places[at].y + event.clientY - start.y,
});
