/** @import { Calendar, Rules, SavedGame } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */

import { addressOf, navigate } from "../../browser/address.js";
import { dealPath } from "../../browser/links.js";
import { connection } from "../../browser/server.js";
import { every } from "../../browser/timers.js";
import { sentences, t, tc, tn } from "../../locales/text.js";
import { figures, linkButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { keepScroll } from "../../ui/lists/scroll.js";
import { page, withMasthead } from "../../ui/page.js";
import { FIRST_ATTEMPT } from "../../ui/summaries.js";
import { Board } from "./board.js";
import { calendar, dayName, localDay } from "./calendar.js";
import { sharingLater } from "./win.js";

/** `/daily`. @param {Screen} screen */
export async function show(screen) {
  const { main, query, signal } = screen;
  const opened = localDay();
  // One timer set for midnight would be late by as long as the device had slept.
  every(1000, () => localDay() === opened || navigate(location.href, { replace: true }), signal);

  const daily = await connection.request("daily", { today: opened });
  const { today, deal } = daily;
  const [{ games }, { first_attempt }] = await Promise.all([
    connection.request("list_games", { deal, begun: true }),
    connection.request("deal_info", { deal }),
  ]);
  if (games.length && !query.has("draw")) query.set("draw", String(games[0].rules.draw));
  const month = h("div", { class: "month" });
  const board = new Board(deal, query, (rules) => month.replaceChildren(calendar(daily, rules)));
  await board.open();

  /** @param {Rules["draw"]} draw @param {{kind?: "primary"}} look */
  const play = (draw, look) => {
    /** @type {Rules} */
    const rules = { draw, scoring: "standard", passes: null };
    const link = linkButton(t("Play draw {cards}", { cards: draw }), dealPath(deal, rules), look);
    link.addEventListener("click", () => {
      if (localDay() !== opened) link.href = addressOf(dealPath(`daily-${localDay()}`, rules));
    });
    return link;
  };
  const sheet = page(
    t("Daily deal"),
    h("p", { class: "note first-attempt" }, FIRST_ATTEMPT[first_attempt]),
    h("div", { class: "daily" }, record(daily, await todaysWin(games, daily)), board.element, month),
  );
  sheet.classList.add("wide");
  const date = dayName(today, { weekday: "long", day: "numeric", month: "long" });
  const promise = t("{date}. The same cards for everyone, and they can be won.", { date });
  main.append(withMasthead(sheet, promise, play(1, { kind: "primary" }), play(3, {})));
  keepScroll(screen);
}

/** The earliest, to share. @param {SavedGame[]} games @param {Calendar} daily */
async function todaysWin(games, daily) {
  const won = games.findLast(({ counts, best }) => counts && best?.won);
  if (!won?.best) return null;
  const { attempt, hints } = won.best;
  return h("div", { class: "todays-win" }, await sharingLater({ ...won, attempt, hints, high: won.best }, daily));
}

/** @param {Calendar} daily @param {HTMLElement | null} win */
function record({ streak, best_streak, days }, win) {
  const won = days.filter((day) => day.won && !day.program);
  const hinted = won.filter((day) => !day.unaided).length;
  return h(
    "div",
    { class: "tiles" },
    figures({ [t("Streak")]: streak, [t("Longest")]: best_streak, [tc("how many", "Won")]: won.length }),
    h(
      "p",
      { class: "note" },
      sentences(
        hinted > 0 && tn("You won {count} day with hints.", "You won {count} days with hints.", hinted),
        t("A deal counts for your streak while it is today's anywhere on Earth. The next comes at your midnight."),
      ),
    ),
    win,
  );
}
