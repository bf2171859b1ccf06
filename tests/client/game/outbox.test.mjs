import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { Chain } from "../../../client/game/outbox.js";
import { DRAW, openPage, PAUSE, pausedView, RESUME, UNDO, view } from "../fakes.mjs";

beforeEach(() => mock.timers.enable({ apis: ["setTimeout"] }));
afterEach(() => mock.timers.reset());

/** A page that has sent these actions on version 1. */
function posting(...actions) {
  const page = openPage();
  const chain = new Chain(page.outbox);
  const accepted = [];
  chain.on("accepted", ({ view }) => accepted.push(view.version));
  for (const action of actions) chain.post(action, view(1));
  return { ...page, chain, accepted, requests: page.server.received() };
}

const outline = (requests) => requests.map(({ action, version }) => `${action.do} on ${version}`);

test("actions go at once, each following the last, and are stored until they are answered", async () => {
  const { server, stored, requests, accepted } = posting(DRAW, UNDO);
  assert.deepEqual(outline(requests), ["draw on 1", "undo on 2"]);
  assert.equal(requests[1].follows, requests[0].id);
  await server.answer(requests[0], view(2));
  assert.deepEqual(outline(stored()), ["undo on 2"]);
  await server.answer(requests[1], view(3));
  assert.deepEqual([stored(), accepted], [[], [2, 3]]);
});

test("after a lost connection they are sent again under the same ids", async () => {
  const { server, outbox, requests } = posting(DRAW, DRAW);
  server.goDown();
  assert.deepEqual(outbox.backlog, { moves: 2, stalled: true });
  await server.comeUp();
  assert.deepEqual(server.received(), requests);
});

test("a late answer stalls the chain until it comes", async () => {
  const { server, chain, requests } = posting(DRAW, DRAW);
  mock.timers.tick(1999);
  assert.equal(chain.stalled, false);
  mock.timers.tick(1);
  assert.equal(chain.stalled, true);
  await server.answer(requests[0], view(2));
  assert.equal(chain.stalled, false);
});

test("an action that is put off goes again, and then the one that overtook it", async () => {
  const { server, requests, accepted, dropped } = posting(DRAW, UNDO);
  const [first, second] = requests;
  await server.refuse(first, "rate_limited");
  await server.refuse(second, "conflict", view(1));
  mock.timers.tick(1000);
  assert.deepEqual(server.received(), [first]);
  await server.answer(first, view(2));
  assert.deepEqual(server.received(), [second]);
  await server.answer(second, view(3));
  assert.deepEqual([accepted, dropped], [[2, 3], []]);
});

test("an answer settles all before it, and theirs are then ignored", async () => {
  const { server, stored, requests, accepted } = posting(DRAW, DRAW);
  await server.answer(requests[1], view(3));
  assert.deepEqual(stored(), []);
  await server.answer(requests[0], view(2));
  assert.deepEqual(accepted, [3]);
});

for (const [cause, code, game, why] of [
  ["another device has moved", "conflict", view(2), "This game has moved on in another tab or on another device."],
  ["a race has ended", "conflict", view(2, { status: "timed_out", race: "r" }), "The race's time ran out first."],
  ["a duel or a round has ended", "conflict", view(2, { status: "timed_out" }), "This game's time is up."],
  ["the game is gone", "not_found", undefined, "No: not_found."],
]) {
  test(`when ${cause}, the moves are dropped and counted once`, async () => {
    const { server, stored, requests, dropped } = posting(DRAW, DRAW, PAUSE);
    for (const request of requests) await server.refuse(request, code, game);
    assert.deepEqual([dropped, stored(), server.received()], [[`${why} 2 moves dropped.`], [], []]);
  });
}

for (const [cause, actions, game, again] of [
  ["a pause that has ended", [DRAW, UNDO], view(3, { moves: 0 }), ["draw on 3", "undo on 4"]],
  ["time given back after downtime", [DRAW, DRAW], view(2, { moves: 0, race: "r" }), ["draw on 2", "draw on 3"]],
  ["a pause that lasts", [DRAW], pausedView(2, { moves: 0 }), ["resume on 2", "draw on 3"]],
  ["the same pause", [PAUSE, RESUME], pausedView(2, { moves: 0 }), ["resume on 2"]],
  ["a pause for being away", [PAUSE], pausedView(2, { moves: 0, away: true }), ["resume on 2", "pause on 3"]],
]) {
  test(`actions that meet ${cause} go again on the new version`, async () => {
    const { server, stored, requests, dropped } = posting(...actions);
    for (const request of requests) await server.refuse(request, "conflict", game);
    assert.deepEqual([outline(server.received()), outline(stored()), dropped], [again, again, []]);
  });
}

test("a new page sends what another left, in order, and waits for the answers", async () => {
  const { storage, requests, stored } = posting(DRAW, UNDO);
  const [first] = stored();
  storage.forget(`unsent.${first.id}`);
  storage.remember(`unsent.${first.id}`, first); // Storage keeps no order.
  const { outbox, server } = openPage(storage);
  const done = mock.fn();
  outbox.sendUnsent().then(done);
  outbox.sendUnsent();
  assert.deepEqual(server.received(), requests);
  await server.answer(requests[0], view(2));
  assert.equal(done.mock.callCount(), 0);
  await server.answer(requests[1], view(3));
  assert.deepEqual([done.mock.callCount(), stored()], [1, []]);
});

test("one game's refusal leaves what was taken over for another", async () => {
  const earlier = posting(DRAW, DRAW);
  new Chain(earlier.outbox).post(UNDO, view(5, { game: "other" }));
  const { outbox, server, stored, dropped } = openPage(earlier.storage);
  outbox.sendUnsent();
  await server.refuse(earlier.requests[0], "not_found");
  assert.deepEqual([dropped, outline(stored())], [["No: not_found. 2 moves dropped."], ["undo on 5"]]);
});

test("two pages that send the same actions again after a pause use the same ids", async () => {
  const one = posting(DRAW, DRAW);
  const two = openPage(one.storage);
  two.outbox.sendUnsent();
  two.server.received();
  for (const { server } of [one, two]) await server.refuse(one.requests[0], "conflict", view(3, { moves: 0 }));
  const again = one.server.received();
  assert.deepEqual([outline(again), two.server.received()], [["draw on 3", "draw on 4"], again]);
  assert.notEqual(again[0].id, one.requests[0].id);
});

test("a page does not call moves dropped that another has sent again and saved", async () => {
  const one = posting(DRAW, DRAW);
  const two = openPage(one.storage);
  await one.server.refuse(one.requests[0], "conflict", view(2, { moves: 0 }));
  await one.server.answer(one.server.received()[1], view(4, { moves: 2 }));
  await two.server.refuse(two.server.received()[0], "conflict", view(4, { moves: 2 }));
  assert.deepEqual([two.dropped, two.outbox.backlog.moves, two.stored()], [[], 0, []]);
});
