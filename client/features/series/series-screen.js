/** @import { SeasonLine, SeriesView } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */
import { keepInAddress } from "../../browser/address.js";
import { connection } from "../../browser/server.js";
import { duration } from "../../game/words.js";
import { numeral, t, tc } from "../../locales/text.js";
import { button, picker, tag } from "../../ui/controls.js";
import { h, redraw } from "../../ui/dom.js";
import { tableFoot } from "../../ui/explainer.js";
import { icon } from "../../ui/icons.js";
import { dataTable, linkedRow, rankCell, rankHeading } from "../../ui/lists/data-table.js";
import { entriesOf } from "../../ui/lists/listing.js";
import { page } from "../../ui/page.js";
import { playerLink } from "../../ui/players/names.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { guardTaps } from "../../ui/taps.js";
import { showRefusal } from "../../ui/toast.js";
import { isMe } from "../contest/words.js";
import { calendarButton, repeatText } from "../tournaments/calendar.js";
import { confirmed } from "../tournaments/confirm.js";
import { tournamentList } from "../tournaments/list.js";

stylesheet("/features/contest/pages.css", "/features/series/series.css");

/** `/series/ID`. @param {Screen} screen */
export async function show({ main, params, query, signal }) {
  guardTaps();
  let season = Number(query.get("season")) || null;
  const read = () => connection.request("series", { series: params.series, season });
  const body = h("div");
  const draw = (/** @type {SeriesView} */ series) => redraw(body, content(series, choose, readAgain));
  const readAgain = () => void read().then(draw, showRefusal);
  /** @param {string} chosen */
  const choose = (chosen) => {
    season = Number(chosen);
    keepInAddress({ season });
    readAgain();
  };
  const first = await read();
  draw(first);
  // The inbox hears when a tournament of the player's starts or ends.
  for (const news of /** @type {const} */ (["reconnect", "inbox"])) connection.on(news, readAgain, signal);
  const sheet = main.appendChild(page(first.name, body));
  sheet.classList.add("narrow", "contest-page", "series");
  sheet.querySelector("h1")?.setAttribute("dir", "auto");
}

/** @param {SeriesView} series @param {(season: string) => void} choose @param {() => void} changed */
function content(series, choose, changed) {
  const { next, tournaments, stopped, champion, length } = series;
  const startsAt = (next ?? tournaments.at(-1))?.starts_at;
  const when =
    stopped || !startsAt ? t("This series has stopped.") : repeatText(series.repeat, startsAt, series.time_zone);
  // One that was called off closed before its start.
  const ended = tournaments
    .filter((each) => each.state === "over" && each.closes_at > Number(each.starts_at))
    .reverse();
  const ahead = new Map([...tournaments, ...(next ? [next] : [])].map((each) => [each.tournament, each]));
  const coming = [...ahead.values()].filter(({ state }) => state !== "over");
  const progress = h("p", { class: "note" }, t("{played} of {length} played", { played: ended.length, length }));
  const stopping = button(t("Stop the series"), () => stop(series).then(changed), { kind: "danger" });
  return [
    h("p", { class: "terms" }, when),
    champion && crowned(champion, series.season),
    h("div", { class: "section-heading" }, seasonHeading(series, choose), progress),
    series.table.length ? table(series) : h("p", { class: "no-contests" }, t("First place is free.")),
    h("h2", {}, t("Tournaments")),
    tournamentList([...coming, ...ended]),
    !stopped && tableFoot(next && calendarButton(next.tournament), series.organising && stopping),
  ];
}

/** @param {SeasonLine["player"]} player @param {number} season */
function crowned(player, season) {
  const words = h("span", {}, playerLink(player), h("small", {}, t("Champion of season {season}", { season })));
  return h("div", { class: "next-step" }, h("p", { class: "headline" }, icon("trophy"), words));
}

/** @param {SeriesView} series @param {(season: string) => void} choose */
function seasonHeading({ season, seasons }, choose) {
  const name = (/** @type {number} */ season) => t("Season {season}", { season });
  const all = Array.from({ length: seasons }, (_, index) => [String(seasons - index), name(seasons - index)]);
  return seasons > 1 ? picker(t("Season"), all, String(season), choose) : h("h2", {}, name(season));
}

/** @param {SeriesView} series */
function table({ table: lines, champion }) {
  const rows = entriesOf([{ entries: lines }]).map((line) => {
    const row = linkedRow(
      rankCell(line.rank, champion !== null && line.foundation_cards > 0),
      h("td", { class: "subject" }, playerLink(line.player), isMe(line) && [" ", tag(t("You"), "open")]),
      h("td", {}, numeral(line.played)),
      h("td", {}, h("strong", {}, numeral(line.foundation_cards))),
      h("td", {}, line.foundation_cards ? duration(line.elapsed_ms) : "–"),
    );
    row.classList.toggle("own", isMe(line));
    return row;
  });
  const headings = [
    rankHeading(),
    h("th", { class: "subject" }, t("Player")),
    tc("how many", "Played"),
    t("Cards"),
    t("Time"),
  ];
  return dataTable(t("Season table"), headings, rows);
}

/** @param {SeriesView} series */
function stop({ series }) {
  const text = t("The next date is called off, and the season ends as it stands. This cannot be undone.");
  return confirmed({ title: t("Stop the series?"), text, yes: t("Stop the series") }, "series_stop", { series });
}
