import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { Shelf } from "../../../../client/game/offline/shelf.js";
import { Supply } from "../../../../client/game/offline/supply.js";
import { Uploads } from "../../../../client/game/offline/uploads.js";
import { DRAW, openPage, PAUSE } from "../../fakes.mjs";

beforeEach(() => mock.timers.enable({ apis: ["setTimeout"] }));
afterEach(() => mock.timers.reset());

const dealsNamed = (...names) => names.map((deal) => ({ deal, cards: "" }));

function shelved(page = openPage()) {
  const shelf = new Shelf(page.storage);
  const uploads = new Uploads(page.connection, shelf);
  /** Deals a game of this name if there is none, and adds the actions to it. */
  const play = (deal, ...actions) => {
    if (!shelf.game(deal)) shelf.stock(1, dealsNamed(deal));
    const game = shelf.game(deal) ?? shelf.deal({ draw: 1 });
    shelf.update({ ...game, acts: [...game.acts, ...actions.map((action) => ({ ms: 0, action }))] });
  };
  const next = () => {
    uploads.sendUnsent();
    return page.server.received()[0];
  };
  const stored = (request, version) => page.server.answer(request, { type: "uploaded", version });
  return { ...page, shelf, uploads, play, next, stored };
}

test("a long game goes in parts, each from where the server has got to", async () => {
  const { play, next, stored, shelf } = shelved();
  play("a", ...Array(620).fill(DRAW));
  const first = next();
  await stored(first, 501);
  const second = next();
  await stored(second, 621);
  assert.deepEqual([first.version, first.acts.length, second.version, second.acts.length], [1, 500, 501, 120]);
  assert.deepEqual(shelf.unsent(), []);
});

test("a server that has lost a game is sent all of it again", async () => {
  const { play, next, stored } = shelved();
  play("a", DRAW, DRAW);
  await stored(next(), 3);
  play("a", DRAW);
  await stored(next(), 0);
  const { version, acts } = next();
  assert.deepEqual([version, acts.length], [1, 3]);
});

test("an upload that an outage cut off is made anew, by any tab", async () => {
  const first = shelved();
  first.play("a", DRAW);
  const lost = first.next();
  first.server.goDown();
  assert.equal(shelved(openPage(first.storage)).next().deal, "a");
  await first.server.comeUp();
  const again = first.server.received().filter(({ type }) => type === "upload_game");
  assert.equal(again.length, 1);
  assert.notEqual(again[0].id, lost.id);
});

test("a refused game is kept with the reason, and holds up no other", async () => {
  const { play, next, server, shelf } = shelved();
  play("a", DRAW);
  play("b", DRAW);
  const first = next();
  await server.refuse(first, "illegal_action");
  assert.notEqual(next().deal, first.deal);
  for (const name of "cdefghij") play(name);
  assert.deepEqual(
    shelf.refused().map(({ deal }) => shelf.receipt(deal).refusal),
    ["No: illegal_action."],
  );
  assert.equal(shelf.games().length, 8);
});

test("an upload that is put off is tried again, and is not refused", async () => {
  const { play, next, server, shelf } = shelved();
  play("a", DRAW);
  await server.refuse(next(), "rate_limited");
  assert.deepEqual([shelf.refused().length, shelf.unsent().length], [0, 1]);
  assert.equal(next().deal, "a");
});

test("a game that went on elsewhere leaves the shelf if no move is lost by that", async () => {
  const { play, next, server, stored, shelf } = shelved();
  play("a", DRAW);
  await stored(next(), 9);
  play("b", PAUSE);
  await server.refuse(next(), "forbidden");
  assert.deepEqual(shelf.games(), []);
});

test("another player finds the shelf empty, unless it was released", () => {
  const { play, shelf } = shelved();
  shelf.claim("ann");
  play("a", DRAW);
  shelf.stock(3, dealsNamed("b"));
  shelf.release();
  shelf.claim("bob");
  assert.deepEqual([shelf.games().length, shelf.deals(3).length], [1, 1]);
  shelf.claim("cat");
  assert.deepEqual([shelf.games(), shelf.deals(3)], [[], []]);
});

test("the supply fetches one deal of each draw first, and stops at 24", async () => {
  const { connection, server, shelf } = shelved();
  new Supply(connection, shelf).restock();
  const asked = [];
  for (let [request] = server.received(); request; [request] = server.received()) {
    asked.push([request.draw, request.count]);
    const names = Array.from({ length: Math.min(12, request.count) }, (_, index) => `${asked.length}x${index}`);
    await server.answer(request, { type: "offline_deals", deals: dealsNamed(...names) });
  }
  assert.deepEqual(asked.slice(0, 2).flat(), [1, 1, 3, 1]);
  assert.deepEqual([shelf.deals(1).length, shelf.deals(3).length], [24, 24]);
});
