/** @import { Entry } from "../../ui/entries.js" */
/** @import { Screen } from "../../ui/page.js" */

import { connection } from "../../browser/server.js";
import { site } from "../../browser/site.js";
import { t, tc, tn } from "../../locales/text.js";
import { h } from "../../ui/dom.js";
import { entryList } from "../../ui/entries.js";
import { page } from "../../ui/page.js";
import { barredNote } from "../../ui/players/barred.js";

/** @type {Entry[]} */
const ENTRIES = [
  { path: "/duel", label: t("Start a duel"), icon: "duel", note: t("One deal, one rival, rated"), competes: true },
  { path: "/challenge", label: t("Challenge a friend"), icon: "link", competes: true },
  { path: "/ladder", label: t("Ladder"), icon: "ladder" },
  { path: "/races", label: t("Races"), icon: "race", news: openLobbies },
  { path: "/tournaments", label: t("Tournaments"), icon: "podium", news: runningTournaments },
  { path: "/deals", label: t("Leaderboards"), icon: "trophy" },
];

/** A closed site lists it first, and an open one last. @type {Entry} */
const CLUB = { path: "/club", label: t("Club"), icon: "people", note: t("Who is here, and what is next") };

/** `/compete`. @param {Screen} screen */
export function show({ main }) {
  const welcome = site.welcome !== "" && h("p", { class: "inset", dir: "auto" }, site.welcome);
  const entries = connection.inviteOnly ? [CLUB, ...ENTRIES] : [...ENTRIES, CLUB];
  const sheet = page(tc("tab", "Compete"), welcome, barredNote(), entryList(entries));
  sheet.classList.add("narrow");
  main.append(sheet);
}

async function openLobbies() {
  const { races } = await connection.request("list_races", {});
  return races.length > 0 && tn("{count} open", "{count} open", races.length);
}

async function runningTournaments() {
  const list = await connection.request("list_tournaments", {});
  const running = [...list.public, ...list.own].filter(({ state }) => state === "running");
  const count = new Set(running.map(({ tournament }) => tournament)).size;
  return count > 0 && tn("{count} running", "{count} running", count);
}
