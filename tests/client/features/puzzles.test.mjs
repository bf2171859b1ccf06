import assert from "node:assert/strict";
import { test } from "node:test";
import { stockOrder } from "../../../client/features/puzzles/stock-order.js";
import { undealt } from "../../../client/game/piles.js";

const ORDER = ["2C", "3C", "4C", "5C", "6C", "7C", "8C", "9C"];
const reach = (piles, draw) =>
  Object.fromEntries(
    stockOrder(ORDER, { ...undealt(), ...piles }, draw)
      .filter(({ draws }) => draws !== undefined)
      .map(({ card, draws }) => [card, draws]),
  );

test("in draw 3, every third card and the last come up", () => {
  assert.deepEqual(reach({}, 3), { "4C": 1, "7C": 2, "9C": 3 });
});

test("taking a card leaves this pass as it was, and shifts the next", () => {
  const piles = { waste: ["2C", "3C"], t1: ["4C"] };
  assert.deepEqual(reach(piles, 3), { "3C": 0, "7C": 1, "9C": 2, "5C": 4, "8C": 5 });
});

test("in draw 1, a card that has passed costs a recycle", () => {
  const { "2C": first, "4C": next } = reach({ waste: ["2C", "3C"] }, 1);
  assert.deepEqual([next, first], [1, 8]);
});
