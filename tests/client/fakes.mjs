// The real connection and outbox, on a socket and a storage that a test works by hand.

import { Outbox } from "../../client/game/outbox.js";
import { Connection } from "../../client/net/connection.js";

export const rulebook = {
  column: { "7S": ["6D", "6H"], "7C": ["6D", "6H"], "6H": ["5C", "5S"] },
  foundation: { "": ["AC", "AD", "AH", "AS"] },
  longest_gap_ms: 60_000,
  penalty: { points: 2, every_ms: 10_000 },
  orders: { time: ["-foundation_cards", "elapsed_ms", "moves"] },
};

export const [DRAW, UNDO, PAUSE, RESUME] = ["draw", "undo", "pause", "resume"].map((verb) => ({ do: verb }));

/** The red six can go on either seven. A face-down card lies under it. */
export const view = (version, changes = {}) => ({
  type: "game",
  game: "g",
  version,
  rules: { draw: 1, scoring: "standard", passes: null },
  status: "playing",
  away: false,
  attempt: 1,
  moves: version - 1,
  undos: 0,
  hints: 0,
  pass: 1,
  board: {
    stock: 24,
    waste: [],
    foundations: [null, null, null, null],
    tableau: ["7S", "6H", "5C", "7C", "AD", "9D", "JC"].map((card, down) => ({ down, up: [card] })),
  },
  legal: { moves: { "6H": ["t1", "t4"], "5C": ["t2"] }, actions: ["draw", "auto_move", "pause", "resign"] },
  ...changes,
});

export const pausedView = (version, changes) =>
  view(version, { status: "paused", board: null, legal: { moves: {}, actions: ["resume"] }, ...changes });

/** A browser's storage, which its pages share. */
export function newStorage() {
  const kept = new Map();
  return {
    remember: (key, value) => kept.set(key, JSON.stringify(value)),
    recall: (key) => JSON.parse(kept.get(key) ?? "null"),
    recallAll: (start) => [...kept].filter(([key]) => key.startsWith(start)).map(([, text]) => JSON.parse(text)),
    forget: (key) => kept.delete(key),
    keepAsCookie() {},
  };
}

/** A page that has been welcomed. The test must have mocked `setTimeout`. */
export function openPage(storage = newStorage()) {
  let socket;
  let sent = [];
  const openSocket = () => {
    socket = { OPEN: 1, readyState: 0, send: (frame) => sent.push(JSON.parse(frame)), close() {} };
    return socket;
  };
  const connection = new Connection(openSocket, storage);
  const outbox = new Outbox(connection, storage);
  const dropped = [];
  outbox.on("dropped", (why) => dropped.push(why));

  /** Resolves once the page has done all that follows from the message. */
  const push = (message) => {
    socket.onmessage({ data: JSON.stringify(message) });
    return new Promise(setImmediate);
  };
  const server = {
    push,
    answer: (request, reply) => push({ ...reply, re: request.id }),
    refuse: (request, code, game) => push({ type: "error", re: request.id, code, message: `No: ${code}.`, game }),
    /** The requests that have come since the last call. */
    received() {
      const requests = sent.filter(({ type }) => type !== "ping");
      sent = [];
      return requests;
    },
    pings: () => sent.filter(({ type }) => type === "ping"),
    goDown: () => socket.onclose(),
    comeUp(welcome) {
      connection.wake(true);
      socket.readyState = socket.OPEN;
      socket.onopen();
      return push({ type: "welcome", re: sent.pop().id, player: { id: "p" }, token: "t", now: Date.now(), ...welcome });
    },
  };
  server.comeUp();
  return { connection, outbox, rulebook, storage, server, dropped, stored: () => storage.recallAll("unsent.") };
}
