// The site's settings: a row for each, and the form that changes it.

/** @import { SiteView } from "../../net/messages.js" */
/** @import { Child } from "../../ui/dom.js" */
import { site } from "../../browser/site.js";
import { rich, t } from "../../locales/text.js";
import { button, field, segmented } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { input, note, openForm } from "../account/request-form.js";
import { setting } from "../account/setting.js";
import { ACCESS, SETTINGS, valueText } from "../moderation/settings.js";

/** @typedef {keyof SiteView["settings"]} Name */

/** Each setting's option of `klondike serve`, and its form, whose one field is named `value`. @type {Record<Name, {option: string, form: (value: string) => Child[]}>} */
const FORMS = {
  name: {
    option: "--site-name",
    form: (value) => [input(SETTINGS.name, { name: "value", value, maxlength: 40, dir: "auto" })],
  },
  welcome: {
    option: "--welcome",
    form: (value) => [
      input(t("A line that greets visitors"), { name: "value", value, maxlength: 200, dir: "auto", required: false }),
    ],
  },
  access: {
    option: "--access",
    form: (value) => [
      segmented(SETTINGS.access, "value", ACCESS, value),
      note(t("If you close the site, whoever has played here stays a member. Invitations are under Moderation.")),
    ],
  },
  language: {
    option: "--language",
    form: (value) => [
      choice("language", ["", ...Object.keys(site.languages)], value),
      note(t("Players can still pick their own.")),
    ],
  },
  time_zone: {
    option: "--time-zone",
    form: (value) => {
      const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
      const zones = new Set([here, value, "UTC", ...Intl.supportedValuesOf("timeZone")]);
      return [choice("time_zone", [...zones], value)];
    },
  },
};

/** @param {Name} name @param {string[]} values @param {string} chosen */
function choice(name, values, chosen) {
  const options = values.map((value) => h("option", { value, selected: value === chosen }, valueText(name, value)));
  return field(SETTINGS[name], h("select", { name: "value" }, options));
}

/** @param {SiteView["settings"]} settings @param {() => void} changed */
export const settingRows = (settings, changed) =>
  /** @type {Name[]} */ (Object.keys(FORMS)).map((name) => {
    const [{ value, fixed }, { option, form }] = [settings[name], FORMS[name]];
    const change = button(t("Change"), () =>
      openForm(t("Save"), "owner_set", form(value), changed, {
        title: t("Change a setting"),
        fields: (typed) => ({ setting: name, value: typed.value }),
      }),
    );
    change.append(h("span", { class: "unseen" }, ` ${SETTINGS[name]}`));
    const why = h(
      "small",
      { class: "fixed" },
      rich("Set by the server's option {option}", { option: h("code", {}, option) }),
    );
    return setting(SETTINGS[name], fixed ? why : change, h("bdi", {}, valueText(name, value)));
  });
