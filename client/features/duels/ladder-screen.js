/** @import { Ladder, Rung } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */

import { keepInAddress } from "../../browser/address.js";
import { numeral, t, tc } from "../../locales/text.js";
import { linkButton, tabs, tag } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { howRankingWorks, tableFoot } from "../../ui/explainer.js";
import { dataTable, ifWide, linkedRow, rankCell, rankHeading } from "../../ui/lists/data-table.js";
import { entriesOf, Listing } from "../../ui/lists/listing.js";
import { keepScroll } from "../../ui/lists/scroll.js";
import { page, withMasthead } from "../../ui/page.js";
import { barredNote, unlessBarred } from "../../ui/players/barred.js";
import { followingFilter } from "../../ui/players/following-filter.js";
import { houseFace } from "../../ui/players/house-faces.js";
import { houseName } from "../../ui/players/names.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { programTag } from "../../ui/summaries.js";
import { isMe } from "../contest/words.js";
import { drawIn, newDuelPath } from "./paths.js";
import { DRAWS, PROVISIONAL, profileLink, ratingText } from "./words.js";

stylesheet("/features/duels/standings.css");

/** `/ladder`. @param {Screen} screen */
export async function show(screen) {
  const bots = screen.query.has("bots");
  const listing = new Listing("ladder", ladder);
  const start = h("div", { class: "duel-start" });
  /** @type {{draw: 1 | 3, following: boolean}} */
  const view = { draw: drawIn(screen.query), following: screen.query.has("following") };
  const open = () => {
    start.replaceChildren(
      unlessBarred(linkButton(t("Start a duel"), newDuelPath(view.draw), { kind: "primary", icon: "duel" })),
    );
    return listing.load({ ...view, bots });
  };
  const choice = tabs(t("Draw"), DRAWS, String(view.draw), (draw) => {
    keepInAddress({ draw });
    view.draw = draw === "3" ? 3 : 1;
    open();
  });
  const circle = followingFilter(view.following, (following) => {
    keepInAddress({ following: following ? "only" : null });
    view.following = following;
    open();
  });
  await open();
  const rules = howRankingWorks(
    t("A duel is one try at a winnable deal, against a person, a recorded game or a program."),
    t("Most cards home wins. If both send all 52, the faster does."),
    PROVISIONAL,
    t("House players are programs. Their ratings are fixed, so that a rating means the same on every server."),
  );
  const filters = h("div", { class: "filters duel-draws" }, choice, circle);
  const [title, other] = bots ? [t("Bots' ladder"), t("Ladder")] : [t("Ladder"), t("Bots' ladder")];
  const foot = tableFoot(rules, h("a", { href: bots ? "/ladder" : "/ladder?bots=1" }, other));
  screen.main.append(withMasthead(page(title, barredNote(), filters, listing.element, foot), null, start));
  keepScroll(screen);
}

/** @param {Ladder[]} pages */
function ladder(pages) {
  const { own, house, next } = pages[pages.length - 1];
  const everyone = entriesOf(pages, own);
  const listed = everyone.slice(0, entriesOf(pages).length);
  const [settled, provisional] = [false, true].map((kind) => listed.filter((rung) => rung.provisional === kind));
  // House players are sorted in among the settled ratings. Those below the last loaded page wait for the next.
  const lowest = next && !provisional.length ? settled[settled.length - 1].rating : -Infinity;
  const anchors = Object.entries(house).filter(([, rating]) => rating >= lowest);
  const rated = [
    ...settled.map((rung) => ({ rating: rung.rating, row: playerRow(rung) })),
    ...anchors.map(([level, rating]) => ({ rating, row: houseRow(Number(level), rating) })),
  ];
  const rows = [
    ...rated.sort((a, b) => b.rating - a.rating).map(({ row }) => row),
    ...(provisional.length ? [divider(t("Provisional")), ...provisional.map(playerRow)] : []),
    ...(everyone.length > listed.length ? [divider(t("Your place")), playerRow(everyone[listed.length])] : []),
  ];
  const player = h("th", { class: "subject" }, t("Player"));
  const headings = [rankHeading(), player, t("Rating"), ifWide("th", t("Duels")), ifWide("th", tc("how many", "Won"))];
  return dataTable(t("Ladder"), headings, rows);
}

/** @param {string} label */
const divider = (label) => h("tr", { class: "divider" }, h("td", { colspan: 5 }, label));

/** @param {Rung} rung */
function playerRow(rung) {
  const row = linkedRow(
    rankCell(rung.rank, !rung.provisional),
    h("td", { class: "subject" }, profileLink(rung), isMe(rung) && [" ", tag(t("You"), "open")]),
    h("td", {}, h("strong", {}, ratingText(rung))),
    ifWide("td", numeral(rung.duels)),
    ifWide("td", numeral(rung.won)),
  );
  row.classList.toggle("own", isMe(rung));
  return row;
}

/** @param {number} level @param {number} rating */
const houseRow = (level, rating) =>
  h(
    "tr",
    { class: "anchor" },
    h("td"),
    h("td", { class: "subject" }, houseFace(level), houseName(level), " ", programTag()),
    h("td", {}, ratingText({ rating, provisional: false })),
    ifWide("td", ""),
    ifWide("td", ""),
  );
