import { Choices } from "./choices.js";
import * as storage from "./storage.js";

const DEFAULTS = {
  theme: "auto",
  back: "star",
  felt: "green",
  face: "classic",
  thumb: "off",
  leftHanded: false,
  fourColours: false,
  colourCue: false,
  showScore: true,
  showTime: true,
  tapPlays: true,
  oneTap: false, // The same for a click of the mouse.
  autoPlay: false,
  autoFinish: false,
  playOffline: false,
  sound: false,
  hintWarning: true,
};

/** These suit one screen, speaker or network, so they stay on their device. The others follow the player. */
const OF_DEVICE = ["face", "thumb", "sound", "playOffline"];

/** The values that each setting can have, if it is not a switch. @type {Record<string, unknown[]>} */
const OPTIONS = {
  theme: ["auto", "light", "dark"],
  back: ["star", "sun", "pine", "river"],
  felt: ["green", "blue", "wine", "slate"],
  face: ["classic", "large"],
  thumb: ["off", "left", "right"],
};

/** @typedef {typeof DEFAULTS} Settings */

export const choices = new Choices(storage, DEFAULTS, OF_DEVICE);

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const changes = new EventTarget();

/** @type {Settings} */
export const settings = { ...DEFAULTS };

/** Whether one press plays a card, or only picks it up. @param {boolean} touch By default, how this device is mostly used. */
export const onePressPlays = (touch = matchMedia("(pointer: coarse)").matches) =>
  touch ? settings.tapPlays : settings.oneTap;

export const wantsMotion = () => !reducedMotion.matches;

/** @param {Partial<Settings>} changed */
export const changeSettings = (changed) => choices.change(changed);

/** @param {() => void} listener @param {AbortSignal} [signal] */
export function onSettings(listener, signal) {
  changes.addEventListener("change", listener, { signal });
}

function applySettings() {
  // Another client may have stored a value that this page does not know.
  const known = Object.entries(choices.values).filter(([name, value]) =>
    (OPTIONS[name] ?? [true, false]).includes(value),
  );
  Object.assign(settings, DEFAULTS, Object.fromEntries(known));
  const systemTheme = darkSystem.matches ? "dark" : "light";
  Object.assign(document.documentElement.dataset, {
    theme: settings.theme === "auto" ? systemTheme : settings.theme,
    back: settings.back,
    felt: settings.felt,
    thumb: settings.thumb,
    colours: settings.fourColours ? "four" : "two",
    cue: settings.colourCue ? "on" : "off",
    hand: settings.leftHanded ? "left" : "right",
  });
  const bar = getComputedStyle(document.documentElement).getPropertyValue("--bar");
  document.querySelector('meta[name="theme-color"]')?.setAttribute("content", bar);
  changes.dispatchEvent(new Event("change"));
}

choices.on("change", applySettings);
darkSystem.addEventListener("change", applySettings);
addEventListener("storage", ({ key }) => key?.endsWith(".settings") && applySettings());
applySettings();
