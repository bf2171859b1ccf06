// The fields of the form for a new tournament that say when it is played.

/** @import { Requests } from "../../net/messages.js" */
import { connection } from "../../browser/server.js";
import { site } from "../../browser/site.js";
import { t } from "../../locales/text.js";
import { field, toggle } from "../../ui/controls.js";
import { h, setText } from "../../ui/dom.js";
import { repeatText } from "./calendar.js";
import { spanText } from "./words.js";

const [HOUR, DAY] = [60, 24 * 60];
/** In minutes. */
const SPANS = [15, 30, HOUR, 3 * HOUR, DAY, 3 * DAY, 7 * DAY, 30 * DAY];
const REPEATS = /** @type {const} */ (["weekly", "daily"]);

/** @param {number[]} minutes @param {number} chosen */
export const spans = (minutes, chosen) =>
  minutes.map((value) => h("option", { value, selected: value === chosen }, spanText(value * 60_000)));

/** Only the fields that apply are shown, so a tournament that starts at once has two. */
export function timingFields() {
  const option = (/** @type {string} */ value, text = "") => h("option", { value }, text);
  const start = h("select", {}, option("", t("Now")), option("later", t("At a set time…")));
  const [startTime, closingTime] = [0, 1].map(() => h("input", { type: "datetime-local", required: true }));
  const span = h("select", {}, spans(SPANS, DAY), option("", t("Until a date and time…")));
  const repeat = h(
    "select",
    {},
    option("", t("Never")),
    REPEATS.map((each) => option(each)),
  );
  const season = h("input", { type: "number", required: true, min: 2, max: 52, value: 10 });
  const liveField = toggle(t("Live"), t("Everyone plays each round together."), { checked: true });
  const live = /** @type {HTMLInputElement} */ (liveField.querySelector("input"));
  const element = h(
    "div",
    { class: "form" },
    h("div", { class: "pair timing" }, field(t("Starts"), start), field(t("Open for"), span)),
    field(t("Start time"), startTime),
    field(t("Closing time"), closingTime),
    liveField,
    field(t("Repeat"), repeat),
    field(t("Tournaments in a season"), season),
  );
  const startsAt = () => new Date(startTime.value).getTime();
  /** @param {HTMLInputElement | HTMLSelectElement} control @param {boolean} applies */
  const offer = (control, applies) => {
    control.disabled = !applies;
    control.closest("label")?.toggleAttribute("hidden", !applies);
  };
  const update = () => {
    for (const control of [startTime, live]) offer(control, start.value !== "");
    offer(repeat, !startTime.disabled && !Number.isNaN(startsAt()));
    offer(season, !repeat.disabled && repeat.value !== "");
    offer(span, live.disabled || !live.checked);
    offer(closingTime, !span.disabled && span.value === "");
    if (repeat.disabled) return;
    for (const [index, each] of REPEATS.entries())
      setText(repeat.options[index + 1], repeatText(each, startsAt(), site.timeZone));
  };
  element.addEventListener("change", update);
  update();

  /** @returns {Partial<Requests["tournament_create"]>} */
  const chosen = () => {
    const from = startTime.disabled ? Date.now() + connection.clockAhead : startsAt();
    const closes_at = span.value ? from + Number(span.value) * 60_000 : new Date(closingTime.value).getTime();
    return {
      ...(!startTime.disabled && { starts_at: from, live: live.checked }),
      ...(!span.disabled && { closes_at }),
      ...(!season.disabled && { repeat: REPEATS[repeat.selectedIndex - 1], season: season.valueAsNumber }),
    };
  };
  return { element, chosen };
}
