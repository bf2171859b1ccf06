/** @import { Daily } from "../boards/calendar.js" */
/** @import { Screen } from "../router.js" */
import { Board } from "../boards/board.js";
import { calendar, dayName } from "../boards/calendar.js";
import { connection } from "../connection.js";
import { withMasthead } from "../history/parts.js";
import { dealPath } from "../links.js";
import { figures, linkButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { page } from "../ui/page.js";

/** `/daily`. @param {Screen} screen */
export async function show({ main, query, signal }) {
  /** @type {Daily} */
  const daily = await connection.request("daily");
  const { today, deal, streak, best_streak, days } = daily;
  const play = (/** @type {number} */ draw) => dealPath(deal, { draw, scoring: "standard", passes: null });
  const { games } = await connection.request("list_games", { deal });
  if (games.length && !query.has("draw")) query.set("draw", games[0].rules.draw);
  const month = h("div", { class: "month" });
  const board = new Board(deal, query, (rules) => month.replaceChildren(calendar(daily, rules)));
  await board.open();
  if (signal.aborted) return;
  const record = figures({ Streak: streak, Longest: best_streak, Won: days.filter(({ won }) => won).length });
  const midnight = new Date(Date.parse(today) + 86_400_000).toLocaleTimeString([], { timeStyle: "short" });
  const rule = `Win each deal on its own day to keep your streak. The next comes at ${midnight} your time.`;
  const sheet = page(
    "Daily deal",
    h(
      "div",
      { class: "daily" },
      h("div", { class: "tiles" }, record, h("p", { class: "note" }, rule)),
      board.element,
      month,
    ),
  );
  sheet.classList.add("wide");
  const date = dayName(today, { weekday: "long", day: "numeric", month: "long" });
  main.append(
    withMasthead(
      sheet,
      `${date}. The same cards for everyone, and they can be won.`,
      linkButton("Play draw 1", play(1), { kind: "primary" }),
      linkButton("Play draw 3", play(3)),
    ),
  );
}
