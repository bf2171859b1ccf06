// The settings that the player has chosen. They are stored in the browser, and the server keeps a copy of those that
// follow the player to other devices. Only changes are sent, so two devices that change different settings both succeed.

/** @import { Connection, Storage } from "../net/connection.js" */
import { Emitter } from "../net/emitter.js";

/** @typedef {Record<string, string | boolean>} Values */
/** @typedef {{player: string | null, unsent: Values}} Sync Whose choices the browser holds, and which the server lacks. */

/** @typedef {{change: void}} ChoiceEvents */

/** @extends {Emitter<ChoiceEvents>} */
export class Choices extends Emitter {
  #storage;
  #defaults;
  #ofDevice;
  #send = () => {};

  /** @param {Storage} storage @param {Values} defaults @param {string[]} ofDevice The settings that stay on this device. */
  constructor(storage, defaults, ofDevice) {
    super();
    this.#storage = storage;
    this.#defaults = defaults;
    this.#ofDevice = ofDevice;
  }

  get values() {
    return /** @type {Values} */ (this.#storage.recall("settings") ?? {});
  }

  /** @param {Values} changed */
  change(changed) {
    const { player, unsent } = this.#sync;
    this.#store({ ...this.values, ...changed }, { player, unsent: { ...unsent, ...this.#shared(changed) } });
    this.#send();
  }

  /** Keeps the choices in step with the server's copy from now on. @param {Connection} connection */
  follow(connection) {
    /** @type {{player: string, withdraw: AbortController} | null} One request at a time, so that changes land in order. */
    let sending = null;
    this.#send = async () => {
      const { player, unsent } = this.#sync;
      if (sending || !player || player !== connection.player?.id || !Object.keys(unsent).length) return;
      sending = { player, withdraw: new AbortController() };
      const { signal } = sending.withdraw;
      // A change that the server refuses is dropped, since it would be refused again.
      const reply = await connection.request("change_settings", { settings: unsent }, { signal }).catch(() => null);
      sending = null;
      if (this.#sync.player === player) this.#adopt(player, reply?.settings ?? this.values, unsent);
    };
    // The connection resends what is unanswered after each welcome, even a welcome for another player.
    connection.on("player", () => {
      if (sending?.player === connection.player?.id) return;
      sending?.withdraw.abort();
      sending = null;
    });
    connection.on("settings", ({ settings }) => connection.player && this.#adopt(connection.player.id, settings));
  }

  /**
   * Takes the server's copy. This browser's unsent changes stay on top of it, unless they were another player's.
   * @param {string} player @param {Values} kept @param {Values} sent The changes that the server has just answered.
   */
  #adopt(player, kept, sent = {}) {
    const sync = this.#sync;
    const isOwn = sync.player === null || sync.player === player;
    const unsent = isOwn ? pick(sync.unsent, (name, value) => sent[name] !== value) : {};
    const device = pick(this.values, (name) => this.#ofDevice.includes(name));
    this.#store({ ...this.#shared(kept), ...unsent, ...device }, { player, unsent });
    this.#send();
  }

  /** A browser that has never been in step owes the server whatever differs from the defaults. @returns {Sync} */
  get #sync() {
    const chosen = pick(this.#shared(this.values), (name, value) => value !== this.#defaults[name]);
    return /** @type {Sync | null} */ (this.#storage.recall("settingsSync")) ?? { player: null, unsent: chosen };
  }

  /** @param {Values} values */
  #shared(values) {
    return pick(values, (name) => !this.#ofDevice.includes(name));
  }

  /** @param {Values} values @param {Sync} sync */
  #store(values, sync) {
    const isNews = JSON.stringify(values) !== JSON.stringify(this.values);
    this.#storage.remember("settingsSync", sync);
    this.#storage.remember("settings", values);
    if (isNews) this.emit("change");
  }
}

/** @param {Values} values @param {(name: string, value: string | boolean) => boolean} wanted */
const pick = (values, wanted) => Object.fromEntries(Object.entries(values).filter((entry) => wanted(...entry)));
