import assert from "node:assert/strict";
import { test } from "node:test";
import { openPage } from "../fakes.mjs";

test("a search follows the hello at once, and is asked again if that hello is refused", async (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const { connection, server } = openPage();
  connection.switchTo("stale");
  const finding = connection.request("find_game", {});
  connection.request("new_game", {});
  const [hello, search, ...rest] = server.received();
  assert.deepEqual([hello.type, search.type, rest], ["hello", "find_game", []]);

  await server.refuse(hello, "unauthorized");
  await server.refuse(search, "unauthorized");
  const [asGuest, again] = server.received();
  await server.answer(asGuest, { type: "welcome", player: { id: "guest" }, token: "new", now: 0 });
  const types = server.received().map(({ type }) => type);
  assert.deepEqual(types, ["new_game"]);
  await server.answer(again, { type: "found", game: "g" });
  assert.equal((await finding).game, "g");
});

test("after a late welcome the server's clock is measured again, allowing for the round trip", async (context) => {
  const { timers } = context.mock;
  timers.enable({ apis: ["setTimeout", "Date"] });
  const { connection, server } = openPage();
  const AHEAD = 60_000;
  connection.switchTo("another");
  const [[hello], now] = [server.received(), Date.now() + AHEAD];
  timers.tick(3000);
  await server.answer(hello, { type: "welcome", player: { id: "p" }, token: "another", now });
  timers.tick(100);
  const pong = { type: "ok", now: Date.now() + AHEAD };
  timers.tick(100);
  await server.answer(server.pings()[0], pong);
  assert.deepEqual([connection.clockAhead, server.pings().length], [AHEAD, 1]);

  connection.wake(true);
  const late = { type: "ok", now: Date.now() + AHEAD };
  timers.tick(3000);
  await server.answer(server.pings()[1], late);
  assert.equal(connection.clockAhead, AHEAD);
});
