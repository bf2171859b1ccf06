// A month of daily deals: the calendar, the way to a trophy, and everyone's standing.

/** @import { Calendar, MonthEntry, MonthStanding, Rules, Trophies } from "../../net/messages.js" */
import { profilePath } from "../../browser/links.js";
import { connection } from "../../browser/server.js";
import { duration } from "../../game/words.js";
import { t } from "../../locales/text.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { explainer, tableFoot } from "../../ui/explainer.js";
import { dataTable, linkedRow, rankCell, rankHeading } from "../../ui/lists/data-table.js";
import { entriesOf } from "../../ui/lists/listing.js";
import { playerName } from "../../ui/players/names.js";
import { showRefusal } from "../../ui/toast.js";
import { calendar } from "./calendar.js";
import { trophyTrack } from "./trophies.js";

const LEADERS = 5;

/** @param {Calendar} daily @param {Trophies} trophies @param {Rules} rules */
export function monthPanel(daily, trophies, rules) {
  const results = h("div");
  /** @param {string} month */
  const show = async (month) => {
    const standing = h("div");
    results.replaceChildren(trophyTrack(trophies, month), standing);
    const reply = await connection.request("daily_month", { day: `${month}-01`, draw: rules.draw });
    if (reply.total) standing.append(standingTable(reply, LEADERS));
  };
  const rulesButton = explainer(
    t("How trophies work"),
    t("A day counts for the month if you win your first attempt at its deal, on the day and without a hint."),
    t("{bronze} such days earn a bronze trophy, {silver} a silver one and {gold} a gold one.", trophies.days_needed),
    t("Each draw has its own standing. More days rank higher, then less time in all."),
    t("Any win on the day keeps your streak. A day lasts while it is that date anywhere on Earth."),
  );
  return [calendar(daily, rules, (month) => show(month).catch(showRefusal)), results, tableFoot(rulesButton)];
}

/** @param {MonthStanding} standing @param {number} length @returns {HTMLElement} */
function standingTable(standing, length) {
  const { entries, own } = standing;
  /** @param {MonthEntry} entry */
  const row = ({ rank, player, days, elapsed_ms }) => {
    const element = linkedRow(
      rankCell(rank, true),
      h("td", { class: "subject" }, h("a", { href: profilePath(player.id) }, playerName(player))),
      h("td", {}, h("strong", {}, days)),
      h("td", {}, duration(elapsed_ms)),
    );
    element.classList.toggle("own", player.id === own?.player.id);
    return element;
  };
  const headings = [rankHeading(), h("th", { class: "subject" }, t("Player")), t("Days"), t("Time")];
  const rows = entriesOf([{ entries: entries.slice(0, length) }], own).map(row);
  const more = button(t("Show more"), () => element.replaceWith(standingTable(standing, Infinity)));
  const table = dataTable(t("The month's standing"), headings, rows);
  const element = h("div", { class: "listing" }, table, entries.length > length && more);
  return element;
}
