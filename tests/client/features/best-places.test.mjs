import assert from "node:assert/strict";
import { test } from "node:test";
import { bestPlaces } from "../../../client/features/play/input/best-places.js";

const HOME = ["f1", "f2", "f3", "f4"];
const piles = { waste: ["KD"], t2: ["KS", "QH"], t5: [null, "KC"] };

test("a card tries the foundations, and then the columns from its right", () => {
  assert.deepEqual(bestPlaces(piles, "t2", "QH"), [...HOME, "t3", "t4", "t5", "t6", "t7", "t1", "t2"]);
  assert.deepEqual(bestPlaces(piles, "waste", "KD"), [...HOME, "t1", "t2", "t3", "t4", "t5", "t6", "t7"]);
});

test("a King leaves its column for another only if that uncovers a card", () => {
  assert.deepEqual(bestPlaces(piles, "t2", "KS"), HOME);
  assert.equal(bestPlaces(piles, "t5", "KC")[4], "t6");
});
