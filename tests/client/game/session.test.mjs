import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { ServerJudge } from "../../../client/game/server-judge.js";
import { Session } from "../../../client/game/session.js";
import { DRAW, openPage, PAUSE, RESUME, UNDO, view } from "../fakes.mjs";

beforeEach(() => mock.timers.enable({ apis: ["setTimeout"] }));
afterEach(() => mock.timers.reset());

function playing(first = view(1)) {
  const page = openPage();
  const session = new Session(first, new ServerJudge(page.outbox), page.rulebook);
  const screen = new AbortController();
  session.open(first, screen.signal);
  const refusals = [];
  session.on("refused", (why) => refusals.push(why));
  return { ...page, session, screen, refusals, sent: () => page.server.received().map(({ action }) => action) };
}

const move = (card, ...choices) => ({ do: "move", card, to: choices[0], choices });

test("a sure move is shown and sent at once, to the first choice that accepts it", () => {
  const { session, sent } = playing();
  session.play(move("6H", "t3", "t4", "t1"));
  session.play(move("5C", "t4"));
  assert.deepEqual([session.piles.t2, session.piles.t4.slice(3)], [[null], ["7C", "6H", "5C"]]);
  assert.deepEqual(
    sent().map(({ card, to }) => card + to),
    ["6Ht4", "5Ct4"],
  );
});

test("a fair hint stays fair, also when it has to wait", async () => {
  const legal = { moves: {}, actions: ["draw", "hint"] };
  const { session, server, sent } = playing();
  session.play(DRAW);
  session.play({ do: "hint", fair: true });
  await server.answer(server.received()[0], { ...view(2), legal });
  assert.deepEqual(sent(), [{ do: "hint", fair: true }]);
});

test("input behind an outcome that only the server knows waits for the reply", async () => {
  const { session, server, sent } = playing();
  session.play({ do: "auto_move" });
  session.play(DRAW);
  const [request, ...others] = server.received();
  assert.deepEqual(others, []);
  await server.answer(request, view(2));
  assert.deepEqual(sent(), [DRAW]);
});

test("what waited goes with the action that it waited for", async () => {
  const { session, server, sent } = playing();
  session.play({ do: "auto_move" });
  session.play(DRAW);
  await server.refuse(server.received()[0], "conflict", view(4));
  assert.deepEqual([sent(), session.settled, session.view.version], [[], true, 4]);
});

test("offline, sure actions are kept and others are turned down", () => {
  const { session, server, stored, refusals } = playing();
  server.goDown();
  for (const intent of [{ do: "auto_move" }, DRAW, UNDO, move("9D", "t1"), UNDO]) session.play(intent);
  assert.deepEqual(
    stored().map(({ action }) => action),
    [DRAW, UNDO],
  );
  assert.match(refusals[0], /^Waiting for the server/);
  assert.deepEqual(refusals.slice(1), [
    "The stock will turn when the server is back.",
    "The 9 of diamonds cannot go there.",
    "Waiting for the server: only it can tell where that leads.",
  ]);
});

test("offline, a draw shows only if its cards have been seen", async () => {
  const board = { ...view(1).board, stock: 1, waste: ["2C"] };
  const blind = playing(view(1, { board }));
  blind.server.goDown();
  blind.session.play(DRAW);
  assert.deepEqual([blind.session.piles.stock, blind.session.piles.waste, blind.stored().length], [[null], ["2C"], 1]);

  const { session, server, refusals } = playing(view(1, { board: { ...board, stock: 0, waste: ["2C", "9S"] } }));
  session.play(DRAW);
  await server.answer(server.received()[0], view(2, { pass: 2, board: { ...board, stock: 2, waste: [] } }));
  server.goDown();
  session.play(DRAW);
  assert.deepEqual([session.piles.stock, session.piles.waste, refusals], [[null], ["2C"], []]);
});

test("the server says why a move is not legal", async () => {
  const { session, server, stored, refusals } = playing();
  session.play(move("9D", "t1"));
  assert.deepEqual(stored(), []);
  await server.refuse(server.received()[0], "illegal_action");
  assert.deepEqual(refusals, ["No: illegal_action."]);
});

test("a pause and its end do not wait for the server", () => {
  const { session } = playing();
  session.play(PAUSE);
  assert.deepEqual([session.view.status, session.piles], ["paused", undefined]);
  session.play(RESUME);
  assert.deepEqual([session.view.status, session.piles.t1], ["playing", ["7S"]]);
});

test("a game that has no pause gets none ahead of the view", () => {
  const { session, sent } = playing(view(1, { legal: { moves: {}, actions: ["draw"] } }));
  session.play(DRAW);
  session.play(PAUSE);
  assert.deepEqual([sent(), session.view.status], [[DRAW], "playing"]);
});

test("an action whose push overtakes its reply is shown once", async () => {
  const { session, server } = playing();
  session.play(DRAW);
  await server.push(view(2, { board: { ...view(1).board, stock: 23, waste: ["2C"] } }));
  assert.deepEqual(session.piles.waste, ["2C"]);
});

test("older views and other games are ignored, as is everything once the screen has gone", async () => {
  const { session, server, screen } = playing(view(3));
  await server.push(view(2));
  await server.push(view(9, { game: "other" }));
  screen.abort();
  await server.push(view(4));
  assert.equal(session.view.version, 3);
});

test("moves that another tab left unsent are shown, and go before the next", async () => {
  const { session, storage, server } = playing();
  server.goDown();
  const left = { game: "g", action: DRAW, turn: [1, 0] };
  storage.remember("unsent.a", { ...left, id: "a", version: 1 });
  storage.remember("unsent.b", { ...left, id: "b", version: 2, follows: "a" });
  session.play(DRAW);
  await server.comeUp();
  assert.equal(session.piles.stock.length, 21);
  assert.deepEqual(
    server.received().map(({ version, follows }) => [version, follows]),
    [
      [1, undefined],
      [2, "a"],
      [3, "b"],
    ],
  );
});

test("they are sent on a reconnection, and their answers reach the table", async () => {
  const { session, storage, server } = playing();
  server.goDown();
  storage.remember("unsent.a", { id: "a", game: "g", version: 1, action: DRAW, turn: [1, 0] });
  await server.comeUp();
  await server.answer(server.received()[0], view(2));
  assert.deepEqual([session.view.version, storage.recallAll("unsent.")], [2, []]);
});

test("in a duel, undo stops at a move that turned up a card, before its reply and after", async () => {
  const duel = { contest: { kind: "duel" }, legal: { moves: { "6H": ["t1"] }, actions: ["draw", "undo"] } };
  const { session, server, sent } = playing(view(2, duel));
  session.play(move("6H", "t1"));
  assert.equal(session.offers("undo"), false);
  const { board } = view(3);
  board.tableau.splice(0, 2, { down: 0, up: ["7S", "6H"] }, { down: 0, up: ["KS"] });
  await server.answer(server.received()[0], view(3, { ...duel, board, legal: { moves: {}, actions: ["draw"] } }));
  session.play(DRAW);
  assert.equal(session.offers("undo"), true);
  session.play(UNDO);
  assert.equal(session.offers("undo"), false);
  session.play(UNDO);
  assert.deepEqual([sent(), session.piles.t2], [[DRAW, UNDO], ["KS"]]);
});

test("offline, a move onto a card that nobody has seen is neither shown nor kept", () => {
  const { session, server, stored, refusals } = playing();
  server.goDown();
  session.play(move("6H", "t1"));
  session.play(move("5C", "f1"));
  session.play(move("5C", "t2"));
  assert.equal(refusals[0], "The 5 of clubs cannot go there.");
  assert.match(refusals[1], /^Waiting for the server/);
  assert.equal(session.piles.t3.at(-1), "5C");
  assert.deepEqual(
    stored().map(({ action }) => action.card),
    ["6H"],
  );
});
