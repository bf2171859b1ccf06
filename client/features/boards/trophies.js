// A month of daily deals earns a trophy, by the number of days that were won at the first attempt.

/** @import { MonthRecord, Trophies } from "../../net/messages.js" */
import { connection } from "../../browser/server.js";
import { dateText, t, tn } from "../../locales/text.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { stylesheet } from "../../ui/stylesheet.js";

stylesheet("/features/boards/trophies.css");

/** @type {Record<string, string>} */
const MEDALS = { bronze: t("Bronze"), silver: t("Silver"), gold: t("Gold") };

/** @param {string} medal */
const trophy = (medal) =>
  h("span", { class: "trophy", "data-trophy": medal, role: "img", "aria-label": MEDALS[medal] }, icon("trophy"));

/** A profile's trophies, or false if it has none. @param {string} [player] By default one's own. */
export async function trophyShelf(player) {
  const { months } = await connection.request("trophies", { player });
  /** @param {MonthRecord} record */
  const item = ({ month, days, medal }) =>
    medal &&
    h(
      "li",
      { title: tn("{count} day", "{count} days", days) },
      trophy(medal),
      dateText(new Date(month), { month: "short", year: "numeric", timeZone: "UTC" }),
    );
  const items = months.map(item).filter(Boolean);
  return items.length > 0 && h("ul", { class: "trophies", "aria-label": t("Trophies") }, items);
}

/** A bar of the month's days, with each trophy where it is earned. @param {Trophies} trophies @param {string} month */
export function trophyTrack({ months, days_needed }, month) {
  const days = months.find((each) => each.month === month)?.days ?? 0;
  const stops = Object.entries(days_needed).map(([medal, needed], index, all) => {
    const from = all[index - 1]?.[1] ?? 0;
    const bar = h("progress", { max: needed - from, value: Math.max(0, days - from), "aria-hidden": "true" });
    return h("li", { "data-earned": days >= needed }, bar, trophy(medal), h("small", {}, needed));
  });
  const count = tn("{count} first-try win", "{count} first-try wins", days);
  return h("div", { class: "trophy-track" }, h("p", {}, count), h("ol", {}, stops));
}
