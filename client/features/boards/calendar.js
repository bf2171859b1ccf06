/** @import { Calendar, Day, Rules } from "../../net/messages.js" */

import { boardPath } from "../../browser/links.js";
import { dateText, t, tn } from "../../locales/text.js";
import { iconButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { isoDay } from "./today.js";

/** A date has no zone, so it is read and named in UTC. @param {string | Date} day @param {Intl.DateTimeFormatOptions} parts */
export const dayName = (day, parts) => dateText(new Date(day), { ...parts, timeZone: "UTC" });

/** 1 January 2024 was a Monday. One letter would not do, since the Chinese names all begin alike. */
const WEEKDAYS = [1, 2, 3, 4, 5, 6, 7].map((day) => dayName(`2024-01-0${day}`, { weekday: "short" }).slice(0, 2));

/**
 * A month at a time. Each day that had a deal links to its board.
 * @param {Calendar} daily @param {Rules} rules @param {(month: string) => void} onMonth Told of each month shown.
 */
export function calendar(daily, rules, onMonth) {
  const month = new Date(`${daily.today.slice(0, 7)}-01`);
  const title = h("h2", { "aria-live": "polite" });
  const grid = h("div", { class: "days" });
  const earlier = iconButton(t("Earlier month"), "previous", () => turn(-1));
  const later = iconButton(t("Later month"), "next", () => turn(1));

  /** @param {number} months */
  function turn(months) {
    month.setUTCMonth(month.getUTCMonth() + months);
    const prefix = isoDay(month).slice(0, 8);
    const length = new Date(Date.UTC(month.getUTCFullYear(), month.getUTCMonth() + 1, 0)).getUTCDate();
    const cells = Array.from({ length }, (_, index) => cell(prefix + String(index + 1).padStart(2, "0"), daily, rules));
    cells[0].style.gridColumn = String(month.getUTCDay() || 7);
    title.textContent = dayName(month, { month: "long", year: "numeric" });
    grid.replaceChildren(...WEEKDAYS.map((name) => h("small", { "aria-hidden": "true" }, name)), ...cells);
    earlier.disabled = daily.first_day.startsWith(prefix);
    later.disabled = daily.today.startsWith(prefix);
    onMonth(prefix.slice(0, 7));
  }
  turn(0);
  return h("section", { class: "calendar" }, h("div", {}, earlier, title, later), grid);
}

/** @param {string} day @param {Calendar} daily @param {Rules} rules */
function cell(day, { first_day, today, days }, rules) {
  const number = Number(day.slice(8));
  if (day < first_day || day > today) return h("span", { class: "day", "aria-hidden": "true" }, number);
  const result = days.find((each) => each.day === day);
  const [state, words] = stateOf(result);
  const label = `${dayName(day, { day: "numeric", month: "long" })}: ${words}`;
  const attributes = {
    href: boardPath(`daily-${day}`, rules),
    "aria-label": label,
    title: label,
    "aria-current": day === today && "date",
  };
  return h("a", { class: `day ${state}`, ...attributes }, number, result?.won && !result.program && icon("check"));
}

/** @param {Day | undefined} result */
function stateOf(result) {
  if (!result) return ["", t("not played")];
  if (!result.won) return ["played", tn("at best {count} card", "at best {count} cards", result.foundation_cards)];
  if (result.program) return ["played", t("won by a program")];
  if (result.on_the_day)
    return ["on-the-day", result.unaided ? t("won for the streak") : t("won for the streak, with hints")];
  return ["won", result.unaided ? t("won later") : t("won later, with hints")];
}
