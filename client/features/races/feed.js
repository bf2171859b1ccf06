/** @import { RaceView } from "../../net/messages.js" */
import { connection } from "../../browser/server.js";
import { Emitter } from "../../net/emitter.js";
import { withDistinctNames } from "../../ui/names.js";
import { toast } from "../../ui/toast.js";
import { timeLeft } from "../contest/timer.js";

const STATES = ["lobby", "countdown", "running", "over"];
/** An end that is this much later than was thought is no late message: time has been given back after an outage. */
const GIVEN_BACK_MS = 5000;

/** @type {Map<string, Feed>} The server knows one subscription to a race, so all parts of the page share it. */
const feeds = new Map();

/** One race as the server last described it, kept up to date by pushes and across reconnections. */
export class Feed {
  /** When the start signal and the time limit come, on this device's clock. */
  startsAt = Infinity;
  endsAt = Infinity;
  /** @type {RaceView | undefined} */
  #race;
  #events = /** @type {Emitter<{change: void}>} */ (new Emitter());
  #life = new AbortController();
  #users = 0;
  /** While a lost seat may be taken again, the news of its loss is kept back. */
  #returning = false;

  /** Follows a race until `signal` is aborted. @param {string} id @param {AbortSignal} signal */
  static async open(id, signal) {
    signal.throwIfAborted();
    const feed = feeds.get(id) ?? new Feed(id);
    feeds.set(id, feed);
    feed.#users++;
    signal.addEventListener("abort", () => --feed.#users || feed.#close());
    // Offline, the race as last seen will do: it is read again on reconnection.
    if (connection.online || !feed.#race) await feed.refresh(signal);
    return feed;
  }

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    const { signal } = this.#life;
    const comeBack = () => this.#race && this.#comeBack(signal).catch((error) => toast(error.message));
    connection.on("race", (race) => race.race === id && !(race.dropped && this.#returning) && this.#take(race), signal);
    connection.on("reconnect", comeBack, signal);
    connection.on("switch", comeBack, signal);
  }

  get race() {
    return /** @type {RaceView} */ (this.#race);
  }

  /** A clock of the time left. @param {AbortSignal} signal */
  timeLeft(signal) {
    return timeLeft(() => this.endsAt, this.race.minutes * 60_000, signal);
  }

  /** Calls the listener now, and after each change. @param {(race: RaceView) => void} listener @param {AbortSignal} signal */
  follow(listener, signal) {
    this.#events.on("change", () => listener(this.race), signal);
    listener(this.race);
  }

  /** @param {AbortSignal} signal */
  async refresh(signal) {
    this.#take(await connection.request("race_open", { race: this.id }, { signal }));
  }

  /** Asked while offline, it happens only if `signal` lasts. @param {"race_join" | "race_start"} type @param {AbortSignal} signal */
  async ask(type, signal) {
    this.#take(await connection.change(type, { race: this.id }, signal));
  }

  /** Gives up a seat in the lobby, and never a race that has started meanwhile. @param {AbortSignal} signal */
  async leave(signal) {
    this.#take(await connection.change("race_leave", { race: this.id, lobby_only: true }, signal));
    // Leaving ends the pushes, which another part of the page may still want.
    this.refresh(this.#life.signal).catch(() => {});
  }

  /** Whoever lost their seat by being offline takes another. One that they gave up elsewhere stays so. @param {AbortSignal} signal */
  async #comeBack(signal) {
    const seated = this.race.joined;
    this.#returning = true;
    let race = await connection.request("race_open", { race: this.id }, { signal });
    try {
      if (seated && race.dropped && race.state === "lobby") {
        race = await connection.request("race_join", { race: this.id }, { signal });
      }
    } finally {
      this.#returning = false;
      this.#take(race);
    }
  }

  #close() {
    feeds.delete(this.id);
    this.#life.abort();
    connection.tell("race_close", { race: this.id });
  }

  /** @param {RaceView} race */
  #take(race) {
    // A push can overtake a reply.
    if (this.#race && STATES.indexOf(race.state) < STATES.indexOf(this.#race.state)) return;
    const players = withDistinctNames(race.racers.map(({ player }) => player));
    this.#race = { ...race, racers: race.racers.map((racer, index) => ({ ...racer, player: players[index] })) };
    // A message can only be late, so the earliest estimate is the best.
    this.startsAt = Math.min(this.startsAt, Date.now() + (race.starts_in_ms ?? Infinity));
    const endsAt = race.ends_in_ms === null ? this.endsAt : Date.now() + race.ends_in_ms;
    if (endsAt < this.endsAt || endsAt > this.endsAt + GIVEN_BACK_MS) this.endsAt = endsAt;
    this.#events.emit("change");
  }
}
