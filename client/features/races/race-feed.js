/** @import { RaceView } from "../../net/messages.js" */
import { connection } from "../../browser/server.js";
import { withDistinctNames } from "../../ui/players/names.js";
import { showRefusal } from "../../ui/toast.js";
import { Feed } from "../contest/feed.js";

/** @type {Map<string, RaceFeed>} The server keeps one subscription to a race, so all parts of the page share one feed. */
const feeds = new Map();

/** A race, and the player's seat in it. @extends {Feed<RaceView>} */
export class RaceFeed extends Feed {
  #life;
  #users = 0;
  /** True during a reading, which may take a lost seat again. Until then, the player is not told of the loss. */
  #returning = false;

  /** Follows a race until `signal` is aborted. @param {string} id @param {AbortSignal} signal */
  static async open(id, signal) {
    signal.throwIfAborted();
    const feed = feeds.get(id) ?? new RaceFeed(id, new AbortController());
    feeds.set(id, feed);
    feed.#users++;
    signal.addEventListener("abort", () => --feed.#users || feed.#close());
    // Offline, the race as last seen will do: it is read again on reconnection.
    if (connection.online || !feed.view.race)
      feed.take(await connection.request("race_open", { race: id }, { signal }));
    return feed;
  }

  /** @param {string} id @param {AbortController} life */
  constructor(id, life) {
    const { signal } = life;
    super(() => this.#readAndRejoin(), signal);
    this.id = id;
    this.#life = life;
    connection.on("race", (race) => race.race === id && !(race.dropped && this.#returning) && this.take(race), signal);
    connection.on("switch", () => this.refresh(), signal);
  }

  /** If it is asked while offline, it happens only if `signal` lasts. @param {"race_join" | "race_start"} type @param {AbortSignal} signal */
  async ask(type, signal) {
    this.take(await connection.change(type, { race: this.id }, signal));
  }

  /** Gives up a seat in the lobby. If the race has started meanwhile, the player stays in it. @param {AbortSignal} signal */
  async leave(signal) {
    this.take(await connection.change("race_leave", { race: this.id, lobby_only: true }, signal));
    this.refresh(); // Leaving ends the pushes, which another part of the page may still want.
  }

  /** @param {RaceView} race */
  take(race) {
    const players = withDistinctNames(race.racers.map(({ player }) => player));
    super.take({ ...race, racers: race.racers.map((racer, index) => ({ ...racer, player: players[index] })) });
  }

  /** A player who lost their seat by being offline takes another. One who gave it up in another tab does not. */
  async #readAndRejoin() {
    const [seated, fields, { signal }] = [this.view.joined, { race: this.id }, this.#life];
    this.#returning = true;
    try {
      const race = await connection.request("race_open", fields, { signal });
      if (!(seated && race.dropped && race.state === "lobby")) return race;
      return (await connection.request("race_join", fields, { signal }).catch(showRefusal)) ?? race;
    } finally {
      this.#returning = false;
    }
  }

  #close() {
    feeds.delete(this.id);
    this.#life.abort();
    connection.tell("race_close", { race: this.id });
  }
}
