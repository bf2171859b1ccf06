import { pickedLanguage, pickLanguage } from "../browser/language.js";
import { site } from "../browser/site.js";
import { isBlocked } from "../browser/storage.js";
import { isEnglish, t } from "../locales/text.js";
import { picker } from "./controls.js";
import { h, setText } from "./dom.js";
import { icon } from "./icons.js";

const SLOW_MS = 1000;

/** For a player who cannot read the page, it has a globe, and each language is under its own name. */
export function languagePicker() {
  if (isBlocked) return false;
  const options = [["", t("As in the browser")], ...Object.entries(site.languages)];
  const waiting = h("small", { class: "note", role: "status" });
  const choice = picker(t("Language"), options, pickedLanguage(), (language) => {
    pickLanguage(language);
    choice.after(waiting);
    setTimeout(() => setText(waiting, t("The language will change once the server can be reached.")), SLOW_MS);
  });
  for (const option of choice.querySelectorAll("option")) if (option.value) option.lang = option.value;
  choice.firstElementChild?.prepend(icon("globe"));
  const note = !isEnglish && h("small", { class: "note" }, t("This text is model-translated, and may have mistakes."));
  // The change stops here, since the Settings form would take it for a setting.
  return h(
    "div",
    { class: "language", onchange: (/** @type {Event} */ event) => event.stopPropagation() },
    choice,
    note,
  );
}
