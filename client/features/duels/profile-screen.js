/** @import { DuelView, ProfileView, RatingView } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */

import { keepInAddress } from "../../browser/address.js";
import { connection } from "../../browser/server.js";
import { drawName, duration, signed } from "../../game/words.js";
import { numeral, t, tc } from "../../locales/text.js";
import { lineChart, roundTicks } from "../../ui/chart.js";
import { disclosure, dotted, linkButton, tabs, tiles } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { dataTable, linkedRow } from "../../ui/lists/data-table.js";
import { keepScroll } from "../../ui/lists/scroll.js";
import { emptyState, page, withMasthead } from "../../ui/page.js";
import { unlessBarred } from "../../ui/players/barred.js";
import { houseFace } from "../../ui/players/house-faces.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { ago, programTag } from "../../ui/summaries.js";
import { trophyShelf } from "../boards/trophies.js";
import { isMe } from "../contest/words.js";
import { headToHead, tieButtons } from "../people/ties.js";
import { OUTCOMES } from "../replay/played-for.js";
import { drawIn, duelPath, ladderPath, newDuelPath } from "./paths.js";
import { DRAWS, kindOf, nameOf, ownRating, PROVISIONAL, profileLink, ratingChange, ratingText } from "./words.js";

stylesheet("/features/duels/standings.css");

/** `/player/ID`, and `/profile` for one's own. @param {Screen} screen */
export async function show(screen) {
  const { main, params, query } = screen;
  const profile = await connection.request("profile", { player: params.player });
  if (profile.level) return main.append(housePage(profile));
  const trophies = await trophyShelf(profile.player.id);
  const [ways, standing] = [h("div", { class: "duel-start" }), h("div")];
  /** @param {number} draw */
  const open = (draw) => {
    ways.replaceChildren(linkButton(t("Ladder"), ladderPath(draw), { icon: "ladder" }));
    ways.append(duelLink(profile, draw));
    standing.replaceChildren(record(profile.ratings[draw], course(profile, draw)));
  };
  const first = drawIn(query, profile.duels[0]?.draw);
  const choice = tabs(t("Draw"), DRAWS, String(first), (draw) => {
    keepInAddress({ draw });
    open(Number(draw));
  });
  open(first);
  const sheet = page(
    nameOf(profile),
    headToHead(profile),
    trophies,
    h("div", { class: "filters duel-draws" }, choice),
    standing,
    recent(profile.duels),
  );
  sheet.classList.add("profile-page");
  main.append(withMasthead(sheet, !profile.player.account && t("Guest"), isMe(profile) ? ways : tieButtons(profile)));
  keepScroll(screen);
}

/** @param {ProfileView} profile @param {number} draw */
const duelLink = ({ running }, draw) =>
  running
    ? linkButton(t("Return to your duel"), duelPath({ duel: running }), { kind: "primary" })
    : unlessBarred(linkButton(t("Start a duel"), newDuelPath(draw), { kind: "primary", icon: "duel" }));

/** @param {ProfileView} profile */
function housePage(profile) {
  const ratings = Object.entries(profile.ratings).map(([draw, each]) => [drawName(Number(draw)), ratingText(each)]);
  const sheet = page(
    nameOf(profile),
    tiles(Object.fromEntries(ratings)),
    h(
      "p",
      {},
      t("This is a program. It plays at a person's pace, without seeing the hidden cards. Its ratings are fixed."),
    ),
  );
  sheet.classList.add("narrow");
  sheet.querySelector("h1")?.prepend(houseFace(Number(profile.level)));
  return withMasthead(sheet, programTag(), linkButton(t("Ladder"), "/ladder", { icon: "ladder" }));
}

/**
 * The points of the rating's chart, by duel and not by date, since duels come in bursts. A newcomer's chart starts at
 * the rating that they had before their first duel.
 * @param {ProfileView} profile @param {number} draw
 */
function course({ ratings, duels: recent }, draw) {
  const { chart, duels } = ratings[draw];
  const points = chart.map(([, rating], index) => [duels - chart.length + index + 1, rating]);
  const first = recent.filter((duel) => duel.draw === draw && !duel.void_by)[duels - 1];
  return first ? [[0, first.rating.before], ...points] : points;
}

/** @param {RatingView} standing @param {number[][]} points */
function record(standing, points) {
  const { duels, won, lost, drawn, streak, best_streak, best_rating, best_opponent, best_ms, provisional } = standing;
  if (!duels) return emptyState(t("No duels in this draw yet."));
  const main = tiles({
    [t("Rating")]: ratingText(standing),
    [tc("how many", "Won")]: numeral(won),
    [tc("how many", "Lost")]: numeral(lost),
  });
  const others = tiles({
    [t("Best rating")]: best_rating === null ? "–" : signed(best_rating),
    [t("Streak")]: numeral(streak),
    [t("Best streak")]: numeral(best_streak),
    [t("Best rating beaten")]: best_opponent === null ? "–" : signed(best_opponent),
    [t("Fastest 52 cards")]: best_ms === null ? "–" : duration(best_ms),
    [tc("how many", "Drawn")]: numeral(drawn),
  });
  return h(
    "section",
    { class: "duel-record" },
    main,
    disclosure(t("More figures"), others, provisional && h("p", { class: "note" }, PROVISIONAL)),
    points.length > 1 && ratingChart(points),
  );
}

/** @param {number[][]} points */
function ratingChart(points) {
  const ratings = points.map(([, rating]) => rating);
  const [least, most] = [Math.min(...ratings), Math.max(...ratings)];
  const step = Math.max(10, roundTicks(most - least)[1] ?? 0);
  const floor = Math.floor(least / step) * step;
  const levels = Array.from({ length: Math.ceil((most - floor) / step) + 1 }, (_, index) => floor + index * step);
  return lineChart({
    label: t("The rating after each of the latest duels"),
    lines: [{ name: t("Rating"), points }],
    x: { name: t("Duel"), ticks: roundTicks(points.length - 1).map((tick) => points[0][0] + tick) },
    y: { name: t("Rating"), ticks: levels, format: signed },
  });
}

/** @param {DuelView[]} duels */
function recent(duels) {
  const headings = [t("Result"), h("th", { class: "subject" }, t("Opponent")), t("Rating")];
  const title = t("Recent duels");
  return duels.length > 0 && h("section", {}, h("h2", {}, title), dataTable(title, headings, duels.map(duelRow)));
}

/** @param {DuelView} duel */
function duelRow(duel) {
  const { own, opponent, outcome } = duel;
  const score = `${own.foundation_cards}–${opponent.foundation_cards}`;
  const verdict = h("a", { href: duelPath(duel), "data-outcome": outcome }, outcome && OUTCOMES[outcome]);
  const terms = dotted(kindOf(duel), ratingText(opponent), drawName(duel.draw), ago(Number(duel.ended_at)));
  return linkedRow(
    h("td", {}, verdict, !duel.void_by && h("small", {}, score)),
    h("td", { class: "subject" }, profileLink(opponent), h("small", {}, terms)),
    h("td", {}, ratingChange(duel), h("small", {}, ratingText(ownRating(duel)))),
  );
}
