// The buttons and keys that move a playback.

/** @import { Playback } from "./playback.js" */
import { numeral, t, tc } from "../../locales/text.js";
import { iconButton, tag } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h, onKey } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { keyName } from "../../ui/keys.js";
import { announce } from "../../ui/toast.js";
import { SPEEDS } from "./playback.js";
import { decisionRow, spokenDecision } from "./review/decisions.js";
import { moveNumber, spoken, written } from "./steps.js";
import { stripe, timeline, VERDICTS } from "./timeline.js";

/** @typedef {{keys: string[], shown: string, does: string, icon?: string, run: (playback: Playback) => unknown}} Control */

/** @param {number} notches @returns {Control["run"]} */
const shiftSpeed = (notches) => (playback) =>
  playback.setSpeed(SPEEDS[SPEEDS.indexOf(playback.speed) + notches] ?? playback.speed);

/** @type {Control[]} Those with an icon have a button. */
const CONTROLS = [
  {
    keys: ["Home", "ArrowUp"],
    shown: t("Home ↑"),
    does: t("Go to the start"),
    icon: "first",
    run: (playback) => playback.seek(0),
  },
  {
    keys: ["ArrowLeft"],
    shown: "←",
    does: t("Step back"),
    icon: "previous",
    run: (playback) => playback.seek(playback.index - 1),
  },
  { keys: [" "], shown: t("Space"), does: t("Play or pause"), icon: "play", run: (playback) => playback.toggle() },
  {
    keys: ["ArrowRight"],
    shown: "→",
    does: t("Step forward"),
    icon: "next",
    run: (playback) => playback.seek(playback.index + 1),
  },
  {
    keys: ["End", "ArrowDown"],
    shown: t("End ↓"),
    does: t("Go to the end"),
    icon: "last",
    run: (playback) => playback.seek(playback.last),
  },
  { keys: ["+", "="], shown: "+", does: t("Faster"), run: shiftSpeed(1) },
  { keys: ["-"], shown: "−", does: t("Slower"), run: shiftSpeed(-1) },
  { keys: ["?"], shown: "?", does: t("This list"), run: openKeys },
];

const KEYS = CONTROLS.flatMap(({ keys }) => keys);

function openKeys() {
  const rows = CONTROLS.flatMap(({ shown, does }) => [h("dt", {}, h("kbd", {}, shown)), h("dd", {}, does)]);
  openDialog(t("Keyboard"), h("dl", { class: "keys" }, rows));
}

/** @param {Playback} playback */
export function playbackControls(playback) {
  const buttons = CONTROLS.flatMap(({ does, icon, run }) =>
    icon ? [iconButton(does, icon, () => run(playback))] : [],
  );
  const [, , play] = buttons;
  const options = SPEEDS.map((value) => h("option", { value }, value ? `${numeral(value)}×` : t("Real time")));
  /** @type {HTMLSelectElement} */
  const speed = h(
    "select",
    { "aria-label": t("Speed"), onchange: () => playback.setSpeed(Number(speed.value)) },
    options,
  );
  const caption = h("p", { class: "now" });
  const slider = timeline(playback);

  playback.on("change", () => {
    const label = playback.playing ? t("Pause") : tc("replay", "Play");
    if (play.title !== label) play.replaceChildren(icon(playback.playing ? "pause" : "play"));
    Object.assign(play, { title: label, ariaLabel: label });
    speed.value = String(playback.speed);
    caption.replaceChildren(...captionOf(playback));
  });
  listenForKeys(playback, slider);
  /** After a click, Space belongs to the playback again. @param {MouseEvent & {target: Element}} event */
  const onclick = ({ detail, target }) => (detail ? target.closest("button")?.blur() : sayStep(playback));
  return [slider, caption, h("div", { class: "steppers", onclick }, buttons), speed, decisionRow(playback)];
}

/** @param {Playback} playback */
function captionOf({ steps, index, step, judgement, losingIndex }) {
  const number = moveNumber(steps, index);
  const verdict = judgement?.verdictOf(step);
  const move = h("span", {}, number && `${number}. `, written(steps, index));
  if (!verdict) return [move];
  const words = index === losingIndex ? t("The losing move") : VERDICTS[verdict];
  return [move, tag(h("span", {}, stripe(verdict), words))];
}

/** @param {Playback} playback */
function sayStep(playback) {
  if (playback.playing) return;
  announce([spoken(playback.steps, playback.index), spokenDecision(playback)].filter(Boolean).join(". "));
}

/** @param {Playback} playback @param {HTMLElement} slider */
function listenForKeys(playback, slider) {
  /** @param {KeyboardEvent} event */
  const obey = (event) => {
    const name = keyName(event, KEYS);
    const control = CONTROLS.find(({ keys }) => name && keys.includes(name));
    const pressing = name === " " && event.target instanceof HTMLButtonElement;
    if (!control || pressing) return;
    event.preventDefault();
    control.run(playback);
    if (event.currentTarget !== slider) sayStep(playback);
  };
  onKey(obey, playback.signal);
  slider.addEventListener("keydown", obey);
}
