import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Choices } from "../../../client/browser/choices.js";
import { newStorage, openPage } from "../fakes.mjs";

beforeEach((context) => context.mock.timers.enable({ apis: ["setTimeout"] }));

const DEFAULTS = { felt: "green", autoPlay: false, leftHanded: false, sound: false };

/** A page that has been welcomed with these settings. */
async function open(settings, storage = newStorage()) {
  const { connection, server } = openPage(storage);
  const choices = new Choices(storage, DEFAULTS, ["sound"]);
  choices.follow(connection);
  const welcome = (id, settings) => {
    server.goDown();
    return server.comeUp({ player: { id }, settings });
  };
  await welcome("p", settings);
  return { choices, server, welcome };
}

const sent = (server) => server.received().map(({ settings }) => settings);

test("an earlier release's settings are kept, and those that the player chose are sent", async () => {
  const storage = newStorage();
  storage.remember("settings", { ...DEFAULTS, felt: "wine", sound: true });
  const { choices, server } = await open({ leftHanded: true }, storage);
  assert.deepEqual(choices.values, { leftHanded: true, felt: "wine", sound: true });
  assert.deepEqual(sent(server), [{ felt: "wine" }]);
});

test("changes go one request at a time, and news from another device does not undo them", async () => {
  const { choices, server } = await open({});
  choices.change({ felt: "blue" });
  choices.change({ felt: "slate", sound: true });
  const [first, ...others] = server.received();
  assert.deepEqual([first.settings, others], [{ felt: "blue" }, []]);
  await server.push({ type: "settings", settings: { autoPlay: true } });
  await server.answer(first, { type: "settings", settings: { autoPlay: true, felt: "blue" } });
  assert.deepEqual(choices.values, { autoPlay: true, felt: "slate", sound: true });
  const [second] = server.received();
  assert.deepEqual(second.settings, { felt: "slate" });
  await server.answer(second, { type: "settings", settings: { autoPlay: true, felt: "slate" } });
  assert.deepEqual(sent(server), []);
});

test("a change that was made offline outlives a reload, and is then sent", async () => {
  const storage = newStorage();
  const before = await open({ felt: "wine" }, storage);
  before.server.goDown();
  before.choices.change({ felt: "green" });
  const { choices, server } = await open({ felt: "wine" }, storage);
  assert.deepEqual([choices.values, sent(server)], [{ felt: "green" }, [{ felt: "green" }]]);
});

test("another player gets their own settings and the device's, and none of the last player's", async () => {
  const { choices, server, welcome } = await open({ leftHanded: true });
  choices.change({ felt: "blue", sound: true });
  server.received();
  await welcome("q", { autoPlay: true });
  assert.deepEqual([choices.values, sent(server)], [{ autoPlay: true, sound: true }, []]);
});

test("a change that is refused is not sent again", async () => {
  const { choices, server } = await open({});
  choices.change({ felt: "blue" });
  await server.refuse(server.received()[0], "bad_request");
  assert.deepEqual(sent(server), []);
});
