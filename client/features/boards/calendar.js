/** @import { Calendar, Day, Rules } from "../../net/messages.js" */

import { boardPath } from "../../browser/links.js";
import { dateText, t, tn } from "../../locales/text.js";
import { iconButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";

/** A date has no zone, so it is read and named in UTC. @param {string | Date} day @param {Intl.DateTimeFormatOptions} parts */
export const dayName = (day, parts) => dateText(new Date(day), { ...parts, timeZone: "UTC" });

/** From Monday, as 1 January 2024 was. Chinese names differ only at the end, so two letters are the least. */
const WEEKDAYS = [1, 2, 3, 4, 5, 6, 7].map((day) => dayName(`2024-01-0${day}`, { weekday: "short" }).slice(0, 2));

/** @param {Date} date */
const isoDay = (date) => date.toISOString().slice(0, 10);

/** The date where the player is. */
export function localDay() {
  const now = new Date();
  return isoDay(new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())));
}

/** A month at a time. Each day that had a deal links to its board. @param {Calendar} daily @param {Rules} rules */
export function calendar(daily, rules) {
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
  }
  turn(0);
  const key = Object.entries({ "on-the-day": t("Won for the streak"), won: t("Won later"), played: t("Played") }).map(
    ([state, name]) => h("li", {}, h("span", { class: `day ${state}` }, state !== "played" && icon("check")), name),
  );
  return h("section", { class: "calendar" }, h("div", {}, earlier, title, later), grid, h("ul", {}, key));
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
