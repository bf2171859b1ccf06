// The form that creates a tournament.

import { navigate } from "../../browser/address.js";
import { tournamentPath } from "../../browser/links.js";
import { connection } from "../../browser/server.js";
import { t } from "../../locales/text.js";
import { field } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { openForm } from "../account/request-form.js";
import { contestOptions } from "../contest/options.js";
import { lastChoice } from "../play/dealing.js";
import { chosenRules } from "../play/rules-fields.js";
import { spanText } from "./words.js";

const [HOUR, DAY] = [60, 24 * 60];
/** Both in minutes. */
const ROUND_LIMITS = [2, 3, 5, 10, 15, 20, 30, HOUR];
const SPANS = [15, 30, HOUR, 3 * HOUR, DAY, 3 * DAY, 7 * DAY, 30 * DAY];

export function openCreation() {
  const name = h("input", { required: true, maxlength: 64, dir: "auto", autocomplete: "off" });
  const rounds = h("input", { type: "number", required: true, min: 1, max: 20, value: 3 });
  const limit = h("select", {}, spans(ROUND_LIMITS, 10));
  const closing = closingFields();
  const content = [
    field(t("Name of the tournament"), name),
    h("div", { class: "pair" }, field(t("Rounds"), rounds), field(t("Time per round"), limit)),
    ...closing.fields,
    ...contestOptions(lastChoice().rules, false),
  ];
  /** The form is gone if the player cancelled while the answer was on its way. @param {{tournament: string}} reply */
  const enter = ({ tournament }) => void (name.isConnected && navigate(tournamentPath(tournament)));
  openForm(t("Create a tournament"), "tournament_create", content, enter, {
    fields: (typed) => ({
      name: name.value,
      deals: rounds.valueAsNumber,
      minutes: Number(limit.value),
      closes_at: closing.moment(),
      rules: chosenRules(/** @type {HTMLFormElement} */ (name.form)),
      public: "public" in typed,
    }),
  });
}

/** @param {number[]} minutes @param {number} chosen */
const spans = (minutes, chosen) =>
  minutes.map((value) => h("option", { value, selected: value === chosen }, spanText(value * 60_000)));

/** A span from now, or a date and time. */
function closingFields() {
  const span = h("select", {}, spans(SPANS, DAY), h("option", { value: "" }, t("Until a date and time…")));
  const date = h("input", { type: "datetime-local", disabled: true });
  const exact = field(t("Closing time"), date);
  exact.hidden = true;
  span.addEventListener("change", () => {
    exact.hidden = date.disabled = span.value !== "";
    date.required = !date.disabled;
  });
  const moment = () =>
    span.value ? Date.now() + connection.clockAhead + Number(span.value) * 60_000 : new Date(date.value).getTime();
  return { fields: [field(t("Open for"), span), exact], moment };
}
