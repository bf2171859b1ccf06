/** @import { RaceView, Racer } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */
/** @import { RaceFeed } from "./race-feed.js" */

import { navigate } from "../../browser/address.js";
import { connection } from "../../browser/server.js";
import { rich, t } from "../../locales/text.js";
import { actions, button, iconButton } from "../../ui/controls.js";
import { h, setText } from "../../ui/dom.js";
import { page, setTitle } from "../../ui/page.js";
import { barredNote, unlessBarred } from "../../ui/players/barred.js";
import { plainName, playerLink, playerName } from "../../ui/players/names.js";
import { shareControl } from "../../ui/share-control.js";
import { announce } from "../../ui/toast.js";
import { rename } from "../account/forms.js";
import { openForm } from "../account/request-form.js";
import { isMe } from "../contest/words.js";
import { sound } from "../play/sounds.js";
import { isHost, MOST_RACERS, raceTerms } from "./words.js";

/** Where racers gather. @param {RaceFeed} feed @param {Screen} screen */
export function lobby(feed, { main, signal }) {
  const { race } = feed.view;
  const problem = h("p", { class: "problem", role: "alert" });
  /** @param {() => Promise<unknown>} request */
  const asking = (request) => () => {
    problem.textContent = "";
    request().catch((error) => setText(problem, error.message));
  };
  const takeSeat = asking(() => feed.ask("race_join", signal));
  const startRace = asking(() => feed.ask("race_start", signal));
  const leaveSeat = asking(async () => {
    await feed.leave(signal);
    if (main.isConnected && !feed.view.joined) navigate("/races");
  });
  const join = unlessBarred(button(t("Join the race"), takeSeat, { kind: "primary" }));
  const start = button(t("Start the race"), startRace, { kind: "primary" });
  const leave = button(t("Leave"), leaveSeat);
  const naming = button(t("Change my name"), rename, { kind: "quiet" });
  // Reading the race again makes the server push it to everyone, with the player's new name.
  connection.on("player", () => connection.online && feed.refresh(), signal);
  const [status, heading, seats] = [h("p", { role: "status" }), h("h2"), h("ul", { class: "seats" })];
  const terms = h("p", { class: "terms" }, raceTerms(feed.view), feed.view.public && ` · ${t("Public")}`);
  const sheet = page(
    t("Race lobby"),
    terms,
    barredNote(),
    h("div", { class: "next-step" }, status, actions(leave, join, start)),
    problem,
    shareControl({ label: t("Link to this race"), path: `/race/${race}` }),
    h("div", { class: "section-heading" }, heading, naming),
    seats,
  );
  sheet.classList.add("contest-page");
  main.replaceChildren(sheet);

  let known = feed.view.racers.length;
  feed.follow((race) => {
    if (race.state !== "lobby") return;
    const { joined, racers } = race;
    join.hidden = joined || race.removed || racers.length >= MOST_RACERS;
    leave.hidden = naming.hidden = !joined;
    start.hidden = !isHost(race);
    start.disabled = racers.length < 2;
    setText(status, nextStep(race));
    setText(heading, t("Racers ({number} of {most})", { number: racers.length, most: MOST_RACERS }));
    setTitle(t("Race lobby ({number})", { number: racers.length }));
    seats.replaceChildren(...racers.map((racer) => seat(racer, race)));
    if (racers.length < 2) seats.append(h("li", { class: "vacant" }, t("Waiting for a rival…")));
    if (racers.length > known) {
      sound("foundation");
      announce(t("{name} has joined.", { name: plainName(racers[racers.length - 1].player) }));
    }
    known = racers.length;
  }, signal);
}

/** @param {RaceView} race */
function nextStep(race) {
  const { joined, racers } = race;
  if (race.removed) return t("The host has removed you from this race.");
  if (!joined && racers.length >= MOST_RACERS) return t("This race is full, but you can follow it from here.");
  if (race.dropped) return t("You were offline for too long, and lost your seat.");
  if (!joined) return t("One winnable deal. Be the first to win it.");
  if (!isHost(race)) return t("You are in. The host will start the race.");
  return racers.length < 2 ? t("Send the link to a friend.") : t("Start when everyone is here.");
}

/** @param {Racer} racer @param {RaceView} race */
function seat(racer, race) {
  const tags = [isMe(racer) && t("You"), racer.player.id === race.host && t("Host"), !racer.connected && t("Offline")];
  return h(
    "li",
    { "data-racer": racer.player.id, "data-connected": String(racer.connected) },
    playerLink(racer.player),
    tags.map((tag) => tag && h("small", {}, tag)),
    isHost(race) &&
      !isMe(racer) &&
      iconButton(t("Remove {name}", { name: plainName(racer.player) }), "close", () => remove(racer, race)),
  );
}

/** @param {Racer} racer @param {RaceView} race */
function remove({ player }, { race }) {
  const text = rich("{name} loses their seat, and cannot join this race again.", { name: playerName(player) });
  openForm(t("Remove this racer"), "race_remove", [h("p", {}, text)], () => {}, {
    kind: "danger",
    fields: () => ({ race, player: player.id }),
  });
}
