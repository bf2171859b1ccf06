// The bar that leads back to a race from every other page. It follows the race, and so keeps the player's seat.

import { connection } from "../../browser/server.js";
import { recall, remember } from "../../browser/storage.js";
/** @import { RaceView } from "../../net/messages.js" */
import { t, tn } from "../../locales/text.js";
import { button } from "../../ui/controls.js";
import { h, setText } from "../../ui/dom.js";
import { toast } from "../../ui/toast.js";
import { returnBar } from "../contest/return-bar.js";
import { isMe } from "../contest/words.js";
import { sound } from "../play/sounds.js";
import { RaceFeed } from "./race-feed.js";
import { isHost } from "./words.js";

/** @type {Set<string>} The races that this tab has a bar for. */
const shown = new Set();

/** The list is stored, so all tabs share it. */
const seats = () => /** @type {string[] | null} */ (recall("seats")) ?? [];

/** Whether the player is in the lobby, or has not yet finished their game. @param {RaceView} race */
const isSeated = ({ state, racers }) =>
  state !== "over" && ["waiting", "playing"].includes(racers.find(isMe)?.status ?? "");

/** Has every tab show a bar for this race, if the player has a seat in it. @param {RaceView} race */
export function noteSeat(race) {
  if (!isSeated(race) || shown.has(race.race)) return;
  remember("seats", [...new Set([...seats(), race.race])]);
  showSeats();
}

export function showSeats() {
  for (const id of seats()) if (!shown.has(id)) keepSeat(id);
}

/** @param {string} id */
async function keepSeat(id) {
  const seated = new AbortController();
  const { signal } = seated;
  shown.add(id);
  signal.addEventListener("abort", () => {
    shown.delete(id);
    const others = seats().filter((other) => other !== id);
    remember("seats", others.length ? others : null);
  });
  const feed = await RaceFeed.open(id, signal).catch(() => null);
  if (!feed) return seated.abort();
  const bar = seatBar(feed, signal);
  feed.follow((race) => {
    if (isSeated(race)) return;
    const closed = race.joined && race.state === "over" && !race.deal;
    if (!bar.hidden && closed) toast(t("Your race's lobby has closed."));
    if (!bar.hidden && race.dropped) toast(t("You were offline for too long, and lost your seat in a race."));
    if (!bar.hidden && race.removed) toast(t("The host has removed you from this race."));
    seated.abort();
  }, signal);
}

/** @param {RaceFeed} feed @param {AbortSignal} signal */
function seatBar(feed, signal) {
  const path = `/race/${feed.id}`;
  const status = h("p", { role: "status" });
  // If Leave is pressed offline, the request is dropped when the player goes to another screen.
  const leave = button(t("Leave"), () =>
    feed.leave(connection.screen ?? signal).catch((error) => toast(error.message)),
  );
  const bar = returnBar(path, path, signal, status, leave);
  feed.follow((race) => {
    const news = situation(race);
    if (!bar.hidden && status.textContent && status.textContent !== news) sound("foundation");
    setText(status, news);
    bar.dataset.state = race.state;
    leave.hidden = race.state !== "lobby";
  }, signal);
  return bar;
}

/** @param {RaceView} race */
function situation(race) {
  if (race.state === "countdown") return t("Your race is starting!");
  if (race.state !== "lobby") return t("Your race has started!");
  if (!isHost(race)) return t("You have a seat in a race lobby.");
  const rivals = race.racers.length - 1;
  return rivals
    ? tn("{count} rival waiting for you to start.", "{count} rivals waiting for you to start.", rivals)
    : t("Your lobby is waiting for a rival.");
}
