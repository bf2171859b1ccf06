// The page's one socket. A request is kept until it is answered, and sent again under its id after a reconnection.

import { guestName } from "../locales/guests.js";
/** @import { Error as ErrorReply, Named, Notice, Pushes, Replies, Requests, Welcome } from "./messages.js" */
import { Emitter } from "./emitter.js";
import { Refusal } from "./refusal.js";
import { ServerClock } from "./server-clock.js";

/** How long the server may be silent before it is pinged: with no request waiting, and with one. */
const IDLE_MS = 25_000;
const WAITING_MS = 4_000;
/** How long the server then has to answer, or to accept a connection. */
const GIVE_UP_MS = 8_000;
/** After a welcome, the page pings up to `MEASUREMENTS` times, until it knows the server's clock within `DOUBT_MS`. */
const DOUBT_MS = 200;
const MEASUREMENTS = 3;
const ANONYMOUS = [
  "ping",
  "sign_in",
  "hello",
  "check_invite",
  "recover",
  "check_device_code",
  "sign_in_device",
  "check_claim",
  "claim",
];
/** Readings that go out right behind `hello`, which saves a round trip. Their answers count only after a welcome. */
const EAGER = ["find_game"];
const TRY_AGAIN = ["rate_limited", "unavailable"];

/** 96 random bits. `crypto.randomUUID` does not exist over plain HTTP. */
export const requestId = () => btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(12))));

/** A wait that grows with each failure, and differs between pages so that they do not all return at once. */
const backOff = (/** @type {number} */ failures) => Math.min(250 * 2 ** failures, 4000) * (0.5 + Math.random());

/**
 * @typedef {object} Storage
 * @property {(key: string) => unknown} recall
 * @property {(key: string, value: unknown) => void} remember
 * @property {(token: string) => void} keepAsCookie
 */
/** @typedef {Replies[keyof Replies]} Reply */
/** @typedef {(Reply | ErrorReply) & {re: string}} Answer */
/** @typedef {boolean | ((refusal: ErrorReply) => boolean)} Patience */
/**
 * @typedef {object} Unanswered
 * @property {string} type
 * @property {string} frame
 * @property {Patience} patient
 * @property {number} refusals
 * @property {string} [behind] The id of the `hello` that it was sent right after, without waiting for the welcome.
 * @property {AbortController} pending Aborted once it is answered or withdrawn.
 * @property {(reply: Reply) => void} resolve
 * @property {(refusal: Refusal) => void} reject
 */

/**
 * @typedef {object} LinkEvents
 * @property {void} online
 * @property {void} offline
 * @property {ErrorReply} busy The server has put a request off.
 * @property {void} served Nothing is put off any more.
 * @property {void} reconnect The server has forgotten what this page had open.
 * @property {void} player `player` is new.
 * @property {void} barred A moderator has barred the player while this page was open.
 * @property {void} forgotten The server no longer knows this guest, so a new guest takes their place.
 * @property {void} switch The player is someone else, or nobody.
 */

/** Emits the server's pushes by their type, and the link's own events. @extends {Emitter<LinkEvents & Pushes>} */
export class Connection extends Emitter {
  /** @type {Named | null} Who this browser is, once the server has said so. */
  player = null;
  online = false;
  /** Whether the link has failed since the last welcome. A page that has only just loaded is neither online nor lost. */
  lost = false;
  /** Whether the account's token has been revoked from elsewhere, or a closed site has turned a stranger away. */
  signedOut = false;
  /** @type {Refusal | null} While signed out, the server's answer to this browser's token, if it has one. */
  tokenRefusal = null;
  /** What the last welcome said. When one of these changes, the server closes the socket. */
  barred = false;
  moderator = false;
  owner = false;
  /** @type {Notice[]} The moderators' notices that the player had not seen when the server last said. */
  notices = [];
  /** @type {AbortSignal | null} The signal of the screen that is showing. Requests end with it, unless they name another. */
  screen = null;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, Unanswered>} */
  #unanswered = new Map();
  #openSocket;
  #storage;
  #helloId = "";
  #pingId = "";
  #clock = new ServerClock();
  /** When the last `hello` and the last `ping` were sent, on this device's clock. */
  #sentAt = { hello: 0, ping: 0 };
  #measurementsLeft = 0;
  /** @type {unknown} The token that this socket speaks with. Another tab may have stored a newer one. */
  #token = null;
  #failures = 0;
  #timer = 0;

  /** @param {() => WebSocket} openSocket @param {Storage} storage */
  constructor(openSocket, storage) {
    super();
    this.#openSocket = openSocket;
    this.#storage = storage;
    this.on("renamed", ({ player }) => player.id === this.player?.id && this.update(player));
    this.on("notices", ({ notices }) => Object.assign(this, { notices }));
    this.#connect();
  }

  /** Whether a newcomer needs an invitation. It is stored, since the site may close while other tabs are open. */
  get inviteOnly() {
    return this.#storage.recall("inviteOnly") === true;
  }

  /** How far the server's clock is ahead of this device's, in ms. */
  get clockAhead() {
    return this.#clock.ahead;
  }

  /** Tries the link at once, as when the network or the page comes back. @param {boolean} visible */
  wake(visible) {
    if (!this.#socket) this.#connect();
    else if (this.online && visible) this.#ping();
  }

  /** Call this when another tab has written to storage. */
  followOtherTabs() {
    if (!this.#isOpen || !(this.online || this.signedOut)) return;
    const [token, player] = [
      this.#storage.recall("token"),
      /** @type {Named | null} */ (this.#storage.recall("player")),
    ];
    if (token !== null && token !== this.#token) this.#hello();
    else if (player?.id === this.player?.id && JSON.stringify(player) !== JSON.stringify(this.player)) {
      this.player = player;
      this.emit("player");
    }
  }

  /** Speaks as the player of this token from now on, or as a new guest. Other tabs follow. @param {string | null} token */
  switchTo(token) {
    this.#storage.remember("token", token);
    if (this.#isOpen) this.#hello();
  }

  /** Takes note of the player's new name or account. Other tabs follow. @param {Named} player */
  update(player) {
    this.player = player;
    this.#storage.remember("player", player);
    this.emit("player");
  }

  /**
   * Resolves with the reply, however many reconnections that takes, or rejects with a Refusal.
   * A patient request also waits out `rate_limited` and `unavailable`, or those of them that its function picks.
   * Once `signal` is aborted it is withdrawn: it is not sent any more, and never settles.
   * @template {keyof Requests} Type
   * @param {Type} type @param {Requests[Type]} fields
   * @param {{id?: string, patient?: Patience, signal?: AbortSignal | null}} options
   * @returns {Promise<Replies[Type]>}
   */
  request(type, fields, { id = requestId(), patient = true, signal = this.screen } = {}) {
    return new Promise((resolve, reject) => {
      if (signal?.aborted) return;
      const pending = new AbortController();
      signal?.addEventListener("abort", () => this.#forget(id), { signal: pending.signal });
      this.#unanswered.set(id, {
        type,
        frame: JSON.stringify({ ...fields, type, id }),
        patient,
        refusals: 0,
        pending,
        resolve: /** @type {(reply: Reply) => void} */ (resolve),
        reject,
      });
      this.#transmit(id);
      if (this.online && this.#unanswered.size === 1) this.#expectWord();
    });
  }

  /**
   * A request that outlives its screen, and whose answer is of no interest.
   * @template {keyof Requests} Type
   * @param {Type} type @param {Requests[Type]} fields @param {AbortSignal | null} signal
   */
  tell(type, fields, signal = null) {
    this.request(type, fields, { patient: false, signal }).catch(() => {});
  }

  /**
   * A request that must not happen behind the player's back. It waits for proof that the link is alive, since a frame
   * that was written to a silent one cannot be taken back. Once it is written, it settles even if `signal` is aborted.
   * @template {keyof Requests} Type
   * @param {Type} type @param {Requests[Type]} fields @param {AbortSignal} signal @param {string} [id]
   * @returns {Promise<Replies[Type]>}
   */
  async change(type, fields, signal, id) {
    await this.request("ping", {}, { signal });
    const resending = new AbortController();
    const stop = () => signal.aborted && !this.online && resending.abort();
    signal.addEventListener("abort", stop);
    this.on("offline", stop, resending.signal);
    return this.request(type, fields, { id, patient: false, signal: resending.signal }).finally(() =>
      resending.abort(),
    );
  }

  get #isOpen() {
    return this.#socket !== null && this.#socket.readyState === this.#socket.OPEN;
  }

  /** @param {string} id */
  #transmit(id) {
    const request = this.#unanswered.get(id);
    if (!request || !this.#isOpen) return;
    if (this.online || (this.signedOut && ANONYMOUS.includes(request.type))) this.#socket?.send(request.frame);
    else if (!this.signedOut && EAGER.includes(request.type)) {
      request.behind = this.#helloId;
      this.#socket?.send(request.frame);
    }
  }

  /** @param {number} ms @param {() => void} step */
  #after(ms, step) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(step, ms);
  }

  #connect() {
    const socket = this.#openSocket();
    socket.onopen = () => this.#hello();
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#drop();
    this.#socket = socket;
    this.#after(GIVE_UP_MS, () => this.#drop());
    if (this.#isOpen) this.#hello();
  }

  #drop() {
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.online = false;
    this.lost = true;
    this.emit("offline");
    this.#after(backOff(this.#failures++), () => this.#connect());
  }

  /** A socket can die without a word, as when a phone changes networks. */
  #expectWord() {
    this.#after(this.#unanswered.size ? WAITING_MS : IDLE_MS, () => this.#ping());
  }

  #ping() {
    this.#pingId = requestId();
    this.#sentAt.ping = Date.now();
    this.#socket?.send(JSON.stringify({ type: "ping", id: this.#pingId }));
    this.#after(GIVE_UP_MS, () => this.#drop());
  }

  /** @param {number} now On the server's clock. @param {"hello" | "ping"} request The request that it answers. */
  #measure(now, request) {
    this.#clock.measure(now, this.#sentAt[request]);
    if (this.#clock.doubt > DOUBT_MS && this.#measurementsLeft-- > 0) this.#ping();
  }

  #hello() {
    this.online = false;
    this.#helloId = requestId();
    this.#sentAt.hello = Date.now();
    this.#token = this.#storage.recall("token");
    const name = this.#token ? undefined : guestName();
    this.#socket?.send(JSON.stringify({ type: "hello", id: this.#helloId, token: this.#token, cookie: true, name }));
    if (!this.signedOut) for (const id of this.#unanswered.keys()) this.#transmit(id);
  }

  /** @param {Answer | (Pushes[keyof Pushes] & {re?: undefined})} message */
  #receive(message) {
    if (message.re === undefined) this.emit(message.type, message);
    else if (message.re === this.#pingId && "now" in message) this.#measure(message.now, "ping");
    else if (message.re !== this.#helloId) this.#answer(message);
    else if (this.#storage.recall("token") !== this.#token) this.#hello();
    else if (message.type === "welcome") this.#welcome(message);
    else if (message.type === "error") this.#turnedAway(message);
    if (this.#socket) this.#expectWord();
  }

  /** Handles a refused `hello`. A guest's token is their only key, so it is dropped only if the server calls it invalid. @param {ErrorReply} refusal */
  #turnedAway(refusal) {
    if (refusal.code === "forbidden") this.#signOut(refusal, true);
    else if (!["unauthorized", "bad_request"].includes(refusal.code) || this.#storage.recall("token") === null) {
      this.emit("busy", refusal);
      this.#drop();
    } else if (/** @type {Named | null} */ (this.#storage.recall("player"))?.account) this.#signOut(refusal);
    else {
      if (!refusal.cause) this.emit("forgotten");
      this.switchTo(null);
    }
  }

  /** @param {ErrorReply} refusal */
  #signOut(refusal, inviteOnly = this.inviteOnly) {
    const why = this.#token ? new Refusal(refusal) : null;
    const isNews = !this.signedOut || inviteOnly !== this.inviteOnly || why?.code !== this.tokenRefusal?.code;
    this.tokenRefusal = why;
    this.#storage.remember("inviteOnly", inviteOnly);
    this.signedOut = true;
    this.barred = this.moderator = this.owner = false;
    this.player = null;
    this.#failures = 0;
    for (const id of this.#unanswered.keys()) this.#transmit(id);
    this.emit("served");
    if (isNews) this.emit("switch");
  }

  /** @param {Welcome} welcome */
  #welcome({ player, token, now, invite_only, barred, moderator, owner, notices, settings }) {
    const newlyBarred = barred && !this.barred && player.id === this.player?.id;
    Object.assign(this, { barred, moderator, owner });
    this.#storage.remember("inviteOnly", invite_only);
    const [before, wasSignedOut] = [this.player, this.signedOut];
    this.signedOut = false;
    this.#measurementsLeft = MEASUREMENTS;
    this.#measure(now, "hello");
    this.#storage.keepAsCookie(token);
    this.#token = token;
    this.#storage.remember("token", token);
    this.update(player);
    this.online = true;
    this.lost = false;
    this.#failures = 0;
    for (const [id, { behind }] of this.#unanswered) if (behind !== this.#helloId) this.#transmit(id);
    this.emit("settings", { type: "settings", settings });
    this.emit("online");
    if (wasSignedOut || (before && before.id !== player.id)) this.emit("switch");
    else if (before) this.emit("reconnect");
    if (newlyBarred) this.emit("barred");
    this.emit("notices", { type: "notices", notices });
  }

  /** @param {Answer} reply */
  #answer(reply) {
    const request = this.#unanswered.get(reply.re);
    if (!request || (request.behind && !this.online)) return;
    const { patient } = request;
    const putOff = reply.type === "error" && TRY_AGAIN.includes(reply.code);
    if (putOff && (typeof patient === "function" ? patient(reply) : patient)) {
      this.emit("busy", reply);
      setTimeout(() => this.#transmit(reply.re), backOff(++request.refusals));
      return;
    }
    this.#forget(reply.re);
    if (reply.type === "error") request.reject(new Refusal(reply));
    else request.resolve(reply);
  }

  /** @param {string} id */
  #forget(id) {
    const request = this.#unanswered.get(id);
    request?.pending.abort();
    this.#unanswered.delete(id);
    if (request?.refusals && ![...this.#unanswered.values()].some(({ refusals }) => refusals)) this.emit("served");
  }
}
