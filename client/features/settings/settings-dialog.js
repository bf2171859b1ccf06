/** @import { Settings } from "../../browser/settings.js" */

import { changeSettings, onSettings, settings } from "../../browser/settings.js";
import { t, tc } from "../../locales/text.js";
import { segmented, toggle } from "../../ui/controls.js";
import { openDialog, whileOpen } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { languagePicker } from "../../ui/language-picker.js";
import { looks } from "./looks.js";

/** @type {[keyof Settings, string, string][]} */
const SWITCHES = [
  ["leftHanded", t("Left-handed"), ""],
  ["tapPlays", t("One tap plays a card"), ""],
  ["oneTap", t("One click plays a card"), ""],
  ["autoPlay", t("Play safe cards automatically"), ""],
  ["autoFinish", t("Finish automatically"), ""],
  ["playOffline", t("Always play offline"), t("No hints or leaderboards")],
  ["fourColours", t("Four colours"), ""],
  ["colourCue", t("Mark red and black"), t("A cue that needs no colour vision")],
  ["showScore", t("Show the score"), ""],
  ["showTime", t("Show the timer"), ""],
  ["sound", t("Sounds"), ""],
  ["hintWarning", t("Ask before a first hint"), ""],
];

/** These switches are offered only on a device that has such a pointer. @type {Record<string, MediaQueryList>} */
const NEEDS = {
  tapPlays: matchMedia("(any-pointer: coarse)"),
  oneTap: matchMedia("not (pointer: coarse), (any-pointer: fine)"),
};

export function openSettings() {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) =>
    changeSettings({ [target.name]: target.type === "checkbox" ? target.checked : target.value });
  const theme = segmented(
    t("Theme"),
    "theme",
    { auto: t("Automatic"), light: t("Light"), dark: t("Dark") },
    settings.theme,
  );
  const offered = SWITCHES.filter(([name]) => NEEDS[name]?.matches ?? true);
  const switches = offered.map(([name, label, note]) => toggle(label, note, { name, checked: settings[name] }));
  const sides = { off: t("Off"), left: tc("side", "Left"), right: tc("side", "Right") };
  const thumb = segmented(t("Stock by the thumb"), "thumb", sides, settings.thumb);
  const choices = [theme, ...looks(), thumb, h("div", {}, switches)];
  const form = h("form", { class: "form", onchange }, languagePicker(), choices);
  // Another tab or device may change a setting while the dialog is open.
  onSettings(() => showSettings(form), whileOpen(openDialog(t("Settings"), form)));
}

/** @param {HTMLFormElement} form */
function showSettings(form) {
  for (const input of form.querySelectorAll("input")) {
    const value = settings[/** @type {keyof Settings} */ (input.name)];
    input.checked = value === (input.type === "checkbox" ? true : input.value);
  }
}
