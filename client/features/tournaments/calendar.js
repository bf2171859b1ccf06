// When a series repeats, in words and as a file for the player's calendar.

import { connection } from "../../browser/server.js";
import { dateText, t } from "../../locales/text.js";
import { button } from "../../ui/controls.js";
import { download } from "../../ui/download.js";
import { showRefusal } from "../../ui/toast.js";

/** The file has all the coming dates, if the tournament is one of a series. @param {string} tournament */
export function calendarButton(tournament) {
  const save = () =>
    connection
      .request("tournament_calendar", { tournament })
      .then(({ filename, text }) => download(filename, text), showRefusal);
  return button(t("Add to calendar"), save, { kind: "quiet", icon: "calendar" });
}

/**
 * "Thursdays at 19:00". The zone is named to a reader whose own clock would say something else.
 * @param {"daily" | "weekly"} repeat @param {number} moment One of its starts. @param {string} timeZone
 */
export function repeatText(repeat, moment, timeZone) {
  /** @type {Intl.DateTimeFormatOptions} */
  const clock = { hour: "numeric", minute: "2-digit" };
  const there = { ...clock, timeZone };
  const isLocal = dateText(moment, clock) === dateText(moment, there);
  const time = dateText(moment, isLocal ? there : { ...there, timeZoneName: "short" });
  if (repeat === "daily") return t("Every day at {time}", { time });
  /** @type {Record<string, string>} */
  const days = {
    Mon: t("Mondays at {time}", { time }),
    Tue: t("Tuesdays at {time}", { time }),
    Wed: t("Wednesdays at {time}", { time }),
    Thu: t("Thursdays at {time}", { time }),
    Fri: t("Fridays at {time}", { time }),
    Sat: t("Saturdays at {time}", { time }),
    Sun: t("Sundays at {time}", { time }),
  };
  return days[new Date(moment).toLocaleString("en", { weekday: "short", timeZone })];
}
