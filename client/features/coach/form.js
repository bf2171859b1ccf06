// The coach's section of Me: accuracy over time, luck, and the commonest kinds of mistake.

/** @import { Form, Habit } from "../../net/messages.js" */

import { connection } from "../../browser/server.js";
import { percent } from "../../game/words.js";
import { numeral, sentences, t, tn } from "../../locales/text.js";
import { lineChart, roundTicks } from "../../ui/chart.js";
import { figures, linkButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { section } from "../../ui/entries.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { KINDS } from "../replay/review/why.js";
import { lessonPath, REMEDIES } from "./lessons.js";

stylesheet("/features/coach/coach.css");

const REFRESH_MS = 5000;

/** While games wait for their review, it asks again from time to time. */
export async function form() {
  const first = await connection.request("form", {});
  if (!first.games && !first.pending) return false;
  const body = h("div", { class: "form" });
  let shown = "";
  const draw = (/** @type {Form} */ now) => {
    const state = `${now.points.length}/${now.games}/${now.pending}`;
    if (state !== shown) body.replaceChildren(...parts(now).filter((part) => part instanceof Node));
    shown = state;
    const again = () => body.isConnected && connection.request("form", {}).then(draw, () => {});
    if (now.pending) setTimeout(again, REFRESH_MS);
  };
  draw(first);
  return section(t("How I play"), null, body);
}

/** @param {number} wins @param {Intl.NumberFormatOptions} [options] */
const inWins = (wins, options) => numeral(wins, { minimumFractionDigits: 1, maximumFractionDigits: 1, ...options });

/** @param {Form} form */
function parts({ games, wins, accuracy, luck, loss, habits, points, pending }) {
  const waiting = tn("{count} game is being reviewed…", "{count} games are being reviewed…", pending);
  const tiles = {
    [t("Accuracy")]: accuracy === null ? "–" : percent(accuracy),
    [t("Luck, in wins")]: inWins(luck, { signDisplay: "exceptZero" }),
    [t("Wins given away")]: inWins(loss),
  };
  const story = sentences(
    tn("You won {wins} of your last {count} game.", "You won {wins} of your last {count} games.", games, { wins }),
    luckStory(luck),
  );
  return [
    games > 0 && h("div", { class: "tiles" }, figures(tiles)),
    games > 0 && h("p", { class: "note" }, story),
    pending > 0 && h("p", { class: "note" }, waiting),
    points.length > 1 && chart(points),
    habits.length > 0 && h("h3", {}, t("What to work on")),
    habits.length > 0 && h("ol", { class: "habits" }, habits.map(habitRow)),
  ];
}

/** @param {number} luck In wins. */
function luckStory(luck) {
  const wins = inWins(Math.abs(luck));
  if (Math.abs(luck) < 0.5) return t("The cards that turned up were about average.");
  return luck > 0
    ? t("The cards that turned up were better than average, by about {wins} wins.", { wins })
    : t("The cards that turned up were worse than average, by about {wins} wins.", { wins });
}

/** @param {Form["points"]} points */
const chart = (points) =>
  lineChart({
    label: t("Accuracy, game by game"),
    lines: [
      { name: t("Last 20 games"), points: points.map(({ running }, at) => [at + 1, running]) },
      { name: t("Each game"), points: points.map(({ accuracy }, at) => [at + 1, accuracy]) },
    ],
    x: { name: t("Games"), ticks: roundTicks(points.length).slice(1) },
    y: { name: t("Accuracy"), ticks: [0, 0.5, 1], format: percent },
  });

/** @param {Habit} habit */
function habitRow({ kind, count, loss }) {
  const { lesson, theme } = REMEDIES[kind];
  const cost = tn("{count} time, costing {wins} wins", "{count} times, costing {wins} wins", count, {
    wins: inWins(loss),
  });
  return h(
    "li",
    {},
    h("p", {}, h("strong", {}, KINDS[kind]), " ", h("small", {}, cost)),
    linkButton(t("Lesson"), lessonPath(lesson)),
    linkButton(t("Puzzles"), `/puzzles?theme=${theme}`),
  );
}
