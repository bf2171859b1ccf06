import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { Playback } from "../../../client/features/replay/playback.js";

beforeEach(() => mock.timers.enable({ apis: ["setTimeout"] }));
afterEach(() => mock.timers.reset());

/** A playback of steps at these times on the game's clock. Their versions are 1, 3, 5 and so on. */
function loaded(times, version = 1, screen = new AbortController()) {
  const playback = new Playback(screen.signal);
  const steps = times.map((elapsed_ms, index) => ({ view: { version: 2 * index + 1, elapsed_ms } }));
  playback.load(steps, version, null);
  return playback;
}

function indexAfter(playback, ms) {
  mock.timers.tick(ms);
  return playback.index;
}

test("a replay opens at the last step up to the version asked for", () => {
  assert.deepEqual(
    [0, 1, 4, 5, 99].map((version) => loaded([0, 0, 0], version).index),
    [0, 0, 1, 2, 2],
  );
});

test("it plays at its speed, stands still in a pause, stops at the end and then starts again", () => {
  const playback = loaded([0, 0, 0]);
  playback.toggle();
  assert.deepEqual([indexAfter(playback, 699), indexAfter(playback, 1)], [0, 1]);
  playback.toggle();
  assert.equal(indexAfter(playback, 5000), 1);
  playback.setSpeed(4);
  playback.toggle();
  assert.deepEqual([indexAfter(playback, 174), indexAfter(playback, 1), playback.playing], [1, 2, false]);
  playback.toggle();
  assert.deepEqual([playback.index, playback.playing], [0, true]);
});

test("in real time it keeps the player's pace, but cuts a long think short", () => {
  const playback = loaded([0, 2000, 62_000]);
  playback.setSpeed(0);
  playback.toggle();
  assert.deepEqual(
    [1999, 1, 4999, 1].map((ms) => indexAfter(playback, ms)),
    [0, 1, 1, 2],
  );
});

test("it stops when its screen has gone", () => {
  const screen = new AbortController();
  const playback = loaded([0, 0], 1, screen);
  playback.toggle();
  screen.abort();
  assert.equal(indexAfter(playback, 5000), 0);
});
