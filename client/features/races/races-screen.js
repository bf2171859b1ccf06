/** @import { Lobby, RaceView } from "../../net/messages.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Screen } from "../../ui/page.js" */

import { navigate } from "../../browser/address.js";
import { connection } from "../../browser/server.js";
import { recall, remember } from "../../browser/storage.js";
import { t, tn } from "../../locales/text.js";
import { refusedAs } from "../../net/refusal.js";
import { button, field, linkButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { page } from "../../ui/page.js";
import { barredNote, unlessBarred } from "../../ui/players/barred.js";
import { playerName, withDistinctNames } from "../../ui/players/names.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { guardTaps } from "../../ui/taps.js";
import { toast } from "../../ui/toast.js";
import { requestForm } from "../account/request-form.js";
import { contestOptions } from "../contest/options.js";
import { lastChoice } from "../play/dealing.js";
import { chosenRules } from "../play/rules-fields.js";
import { RaceFeed } from "./race-feed.js";
import { MOST_RACERS, raceTerms } from "./words.js";

stylesheet("/features/contest/pages.css", "/features/races/race.css");

const MINUTES = [2, 3, 5, 10, 15, 20, 30, 60];
const REFRESH_MS = 3000;

/** `/races`. @param {Screen} screen */
export function show({ main, signal }) {
  guardTaps();
  const [own, open] = [h("section", { class: "own-races", hidden: true }), h("div")];
  const sheet = page(
    t("Races"),
    barredNote(),
    own,
    h(
      "div",
      { class: "race-hall" },
      unlessBarred(h("section", {}, h("h2", {}, t("Host a race")), creation(signal))),
      h("section", {}, h("h2", {}, t("Open lobbies")), open),
    ),
  );
  sheet.classList.add("contest-page");
  main.append(sheet);

  // What has not changed is left alone, or a refresh would take the focus from it.
  const shown = { own: "", races: "" };
  const refresh = async () => {
    const listed = await connection.request("list_races", {});
    const others = listed.races.filter(({ race }) => !listed.own.includes(race));
    if (shown.races !== JSON.stringify(others)) open.replaceChildren(lobbies(others, signal));
    if (shown.own !== String(listed.own)) {
      own.replaceChildren(h("h2", {}, t("Your races")), list((await Promise.all(listed.own.map(glance))).map(ownRace)));
      own.hidden = !listed.own.length;
    }
    Object.assign(shown, { own: String(listed.own), races: JSON.stringify(others) });
  };
  const keepFresh = async () => {
    while (!signal.aborted) {
      if (!document.hidden) await refresh();
      await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
    }
  };
  return keepFresh();
}

/** @param {AbortSignal} signal */
function creation(signal) {
  const last = { rules: lastChoice().rules, minutes: 10, public: false, .../** @type {object} */ (recall("race")) };
  const options = MINUTES.map((value) =>
    h("option", { value, selected: value === last.minutes }, tn("{count} minute", "{count} minutes", value)),
  );
  const minutes = h("select", {}, options);
  const content = [field(t("Time limit"), minutes), ...contestOptions(last.rules, last.public)];
  /** @type {HTMLFormElement} */
  const form = requestForm(t("Create race"), "race_create", content, ({ race }) => enter(race, signal), signal, {
    fields(typed) {
      const choice = { rules: chosenRules(form), minutes: Number(minutes.value), public: "public" in typed };
      remember("race", choice);
      return choice;
    },
  });
  return form;
}

/** Unless the player has gone elsewhere meanwhile. @param {string} race @param {AbortSignal} signal */
function enter(race, signal) {
  if (!signal.aborted) navigate(`/race/${race}`);
}

/** @param {Lobby[]} open @param {AbortSignal} signal */
function lobbies(open, signal) {
  if (!open.length) return h("p", { class: "no-contests" }, t("Nobody is waiting just now."));
  /** @param {string} race */
  const join = async (race) => {
    try {
      await connection.change("race_join", { race }, signal);
    } catch (error) {
      // If the race has just started, filled up or closed, its own page says so.
      if (!refusedAs(error, "forbidden")) return toast(/** @type {Error} */ (error).message);
    }
    enter(race, signal);
  };
  const hosts = withDistinctNames([...new Map(open.map(({ host }) => [host.id, host])).values()]);
  return list(
    open.map((lobby) => {
      const host = hosts.find(({ id }) => id === lobby.host.id) ?? lobby.host;
      const full = lobby.racers >= MOST_RACERS;
      const follows = full || connection.barred;
      const way = button(follows ? t("Follow") : t("Join"), () => join(lobby.race), follows ? {} : { kind: "primary" });
      return entry(
        playerName(host),
        `${tn("{count} racer", "{count} racers", lobby.racers)} · ${raceTerms(lobby)}`,
        way,
      );
    }),
  );
}

/** A race as it stands, without following it. @param {string} race @returns {Promise<RaceView>} */
async function glance(race) {
  const look = new AbortController();
  try {
    return (await RaceFeed.open(race, look.signal)).view;
  } finally {
    look.abort();
  }
}

/** @param {RaceView} race */
function ownRace(race) {
  const way = linkButton(t("Return"), `/race/${race.race}`, { kind: "primary" });
  const terms = `${tn("{count} racer", "{count} racers", race.racers.length)} · ${raceTerms(race)}`;
  return entry(race.state === "lobby" ? t("Waiting to start") : t("Under way"), terms, way);
}

/** @param {HTMLElement[]} entries */
const list = (entries) => h("ul", { class: "contests" }, entries);

/** @param {Child} title @param {string} terms @param {HTMLElement} way */
const entry = (title, terms, way) => h("li", {}, h("p", {}, h("b", {}, title), h("small", {}, terms)), way);
