/** @import { TournamentList, TournamentSummary } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */

import { tournamentPath } from "../../browser/links.js";
import { t } from "../../locales/text.js";
import { button, dotted, linkButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { Listing } from "../../ui/lists/listing.js";
import { keepScroll } from "../../ui/lists/scroll.js";
import { page, withMasthead } from "../../ui/page.js";
import { barredNote, unlessBarred } from "../../ui/players/barred.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { guardTaps } from "../../ui/taps.js";
import { openCreation } from "./creation.js";
import { tournamentList } from "./list.js";
import { closingText, playersText, roundsText, tournamentName } from "./words.js";

stylesheet("/features/contest/pages.css", "/features/tournaments/tournaments.css");

/** `/tournaments`. @param {Screen} screen */
export async function show(screen) {
  guardTaps();
  const listing = new Listing("list_tournaments", sections);
  await listing.load({});
  const sheet = page(t("Tournaments"), barredNote(), listing.element);
  sheet.classList.add("tournaments");
  const create = unlessBarred(button(t("Create a tournament"), openCreation, { icon: "new" }));
  screen.main.append(withMasthead(sheet, t("The same deals for all."), create));
  keepScroll(screen);
}

/** Each tournament stands once, though one may move from page to page between two readings. @param {TournamentList[]} pages */
function sections(pages) {
  const [open, entered] = /** @type {const} */ (["public", "own"]).map(
    (kind) => new Map(pages.flatMap((page) => page[kind]).map((each) => [each.tournament, each])),
  );
  const weekly = [...open.values()].find((each) => !each.organiser && isRunning(each));
  const own = [...entered.values()].filter(({ tournament }) => tournament !== weekly?.tournament);
  const others = [...open.values()].filter((each) => each !== weekly && !entered.has(each.tournament));
  return h(
    "div",
    {},
    weekly && featured(weekly, entered.has(weekly.tournament)),
    section(t("Your tournaments"), [...own.filter(isRunning).reverse(), ...own.filter((each) => !isRunning(each))]),
    section(t("Open to everyone"), others.filter(isRunning)),
    section(
      t("Finished"),
      others.filter((each) => !isRunning(each)),
    ),
  );
}

/** One that is still to start counts too. @param {TournamentSummary} tournament */
const isRunning = ({ state }) => state !== "over";

/** @param {TournamentSummary} weekly @param {boolean} entered */
function featured(weekly, entered) {
  const details = dotted(
    roundsText(weekly.deals),
    weekly.players > 0 && playersText(weekly.players),
    closingText(weekly),
  );
  const words = h("span", {}, tournamentName(weekly), h("small", {}, details));
  return h(
    "section",
    { class: "next-step", "aria-label": tournamentName(weekly) },
    h("p", { class: "headline" }, icon("trophy"), words),
    linkButton(entered ? t("Continue") : t("Take part"), tournamentPath(weekly.tournament), { kind: "primary" }),
  );
}

/** @param {string} heading @param {TournamentSummary[]} some */
const section = (heading, some) => some.length > 0 && h("section", {}, h("h2", {}, heading), tournamentList(some));
