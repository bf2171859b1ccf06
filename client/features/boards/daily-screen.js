/** @import { Calendar, Rules, SavedGame } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */

import { addressOf, navigate } from "../../browser/address.js";
import { dealPath } from "../../browser/links.js";
import { connection } from "../../browser/server.js";
import { every } from "../../browser/timers.js";
import { hasEnded } from "../../game/views.js";
import { t } from "../../locales/text.js";
import { actions, button, linkButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { keepScroll } from "../../ui/lists/scroll.js";
import { page, withMasthead } from "../../ui/page.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { Board } from "./board.js";
import { dayName } from "./calendar.js";
import { FIRST_ATTEMPT } from "./first-attempt.js";
import { monthPanel } from "./month.js";
import { localDay, readDaily, streakText } from "./today.js";
import { sharingLater } from "./win.js";

stylesheet("/features/contest/pages.css");

/** `/daily`. @param {Screen} screen */
export async function show(screen) {
  const { main, query, signal } = screen;
  const opened = localDay();
  // One timer set for midnight would be late by as long as the device had slept.
  every(1000, () => localDay() === opened || navigate(location.href, { replace: true }), signal);

  const [daily, trophies] = await Promise.all([readDaily(), connection.request("trophies", {})]);
  const { today, deal } = daily;
  const [{ games }, { first_attempt }] = await Promise.all([
    connection.request("list_games", { deal, begun: true }),
    connection.request("deal_info", { deal }),
  ]);
  if (games.length && !query.has("draw")) query.set("draw", String(games[0].rules.draw));
  const month = h("div", { class: "month" });
  const board = new Board(deal, query, (rules) => month.replaceChildren(...monthPanel(daily, trophies, rules)));
  await board.open();

  /** @param {Rules["draw"]} draw @param {{kind?: "primary"}} look */
  const play = (draw, look, label = t("Play draw {cards}", { cards: draw })) => {
    /** @type {Rules} */
    const rules = { draw, scoring: "standard", passes: null };
    const link = linkButton(label, dealPath(deal, rules), look);
    link.addEventListener("click", () => {
      if (localDay() !== opened) link.href = addressOf(dealPath(`daily-${localDay()}`, rules));
    });
    return link;
  };
  const [share, open] = [await todaysWin(games, daily), games.find((game) => game.counts && !hasEnded(game))];
  const ways = share
    ? [button(t("Share"), share, { kind: "primary", icon: "link" }), play(games[0].rules.draw, {}, t("Play again"))]
    : open
      ? [linkButton(t("Continue"), `/game/${open.game}`, { kind: "primary" })]
      : [play(1, { kind: "primary" }), play(3, {})];
  const status = h(
    "span",
    {},
    daily.streak ? streakText(daily.streak) : t("Start a streak"),
    h("small", {}, share ? t("Today's deal is won.") : !open && FIRST_ATTEMPT[first_attempt]),
  );
  const step = h("div", { class: "next-step" }, h("p", { class: "headline" }, icon("flame"), status), actions(...ways));
  const sheet = page(t("Daily deal"), h("div", { class: "daily" }, step, board.element, month));
  sheet.classList.add("wide");
  main.append(withMasthead(sheet, dayName(today, { weekday: "long", day: "numeric", month: "long" })));
  keepScroll(screen);
}

/** What shares the day's earliest win, or null if there is none. @param {SavedGame[]} games @param {Calendar} daily */
function todaysWin(games, daily) {
  const won = games.findLast(({ counts, best }) => counts && best?.won);
  if (!won?.best) return null;
  const { attempt, hints } = won.best;
  return sharingLater({ ...won, attempt, hints, high: won.best }, daily);
}
