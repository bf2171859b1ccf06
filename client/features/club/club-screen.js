/** @import { ClubView } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */
import { seriesPath, tournamentPath } from "../../browser/links.js";
import { connection } from "../../browser/server.js";
import { site } from "../../browser/site.js";
import { every } from "../../browser/timers.js";
import { dateText, t } from "../../locales/text.js";
import { button, dotted } from "../../ui/controls.js";
import { h, redraw } from "../../ui/dom.js";
import { section } from "../../ui/entries.js";
import { icon } from "../../ui/icons.js";
import { page } from "../../ui/page.js";
import { unlessBarred } from "../../ui/players/barred.js";
import { playerLink } from "../../ui/players/names.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { nameList } from "../people/names.js";
import { onlineText, presence } from "../people/presence.js";
import { openCreation } from "../tournaments/creation.js";
import { tournamentList } from "../tournaments/list.js";
import { tournamentName } from "../tournaments/words.js";
import { dailyTables, readDailyTables } from "./daily-table.js";
import { pinnedNotice } from "./pinned.js";

stylesheet("/features/club/club.css");

/** The server pushes only who is here, so the rest is read again this often. */
const READ_MS = 30_000;
const MOST_WINNERS = 5;

/** `/club`. @param {Screen} screen */
export async function show({ main, signal }) {
  const [pinned, next, here, daily, past] = Array.from({ length: 5 }, () => h("div"));
  const read = async () => {
    const [club, boards] = await Promise.all([connection.request("club", {}), readDailyTables()]);
    redraw(pinned, pinnedNotice(club.pinned, readAgain));
    redraw(next, coming(club));
    redraw(daily, section(t("Today's deal"), "/daily", dailyTables(boards)));
    redraw(past, champions(club));
  };
  // If a reading fails, what is shown stays until the next.
  const readAgain = () => void (connection.online && !document.hidden && read().catch(() => {}));
  await read();
  presence.follow(() => redraw(here, whoIsHere()), signal);
  every(READ_MS, readAgain, signal);
  connection.on("reconnect", readAgain, signal);
  connection.on("inbox", readAgain, signal);
  document.addEventListener("visibilitychange", readAgain, { signal });
  const columns = h("div", { class: "columns" }, h("div", {}, next, here), h("div", {}, daily, past));
  const sheet = main.appendChild(page(site.name, pinned, columns));
  sheet.classList.add("club");
  sheet.querySelector("h1")?.setAttribute("dir", "auto");
}

/** @param {ClubView} club */
function coming({ next }) {
  const plan = unlessBarred(button(t("Create a tournament"), openCreation, { kind: "quiet", icon: "new" }));
  return section(t("What is next"), "/tournaments", next.length > 0 && tournamentList(next), plan);
}

function whoIsHere() {
  if (!presence.view) return null;
  const { online, names } = presence.view;
  const count = h("p", { class: "note" }, online > 1 ? onlineText(online) : t("Only you, just now."));
  return section(t("Who is here"), null, names.length > 0 && nameList(names, names), count);
}

/** Those of seasons come first, and then the winners of the latest tournaments. @param {ClubView} club */
function champions({ champions, winners }) {
  /** @param {string} emblem @param {ClubView["winners"][number]["player"]} player @param {string} href @param {string[]} what */
  const row = (emblem, player, href, ...what) => {
    const title = h("a", { href }, dotted(...what.map((each) => h("bdi", {}, each))));
    return h("li", { "data-emblem": emblem }, icon(emblem), h("p", {}, playerLink(player), h("small", {}, title)));
  };
  const rows = [
    ...champions.map(({ player, series, name, season }) =>
      row("trophy", player, seriesPath(series, season), name, t("Season {season}", { season })),
    ),
    ...winners
      .slice(0, MOST_WINNERS)
      .map(({ player, tournament: won }) =>
        row("podium", player, tournamentPath(won.tournament), tournamentName(won), dateText(won.closes_at)),
      ),
  ];
  return rows.length > 0 && section(t("Champions"), null, h("ul", { class: "champions" }, rows));
}
