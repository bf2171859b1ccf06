import assert from "node:assert/strict";
import { test } from "node:test";
import { labelIn, labelOf } from "../../../client/game/deal-label.js";
import { dealName, percent, pointCount } from "../../../client/game/words.js";

test("a chance is 0% or 100% only when it is exactly that", () => {
  const chances = [0, 0.004, 0.006, 0.625, 0.994, 0.996, 1];
  assert.deepEqual(chances.map(percent), ["0%", "under 1%", "1%", "63%", "99%", "over 99%", "100%"]);
});

test("one point is singular, won or lost", () => {
  assert.deepEqual([1, -1, 0, 1200].map(pointCount), ["1 point", "−1 point", "0 points", "1200 points"]);
});

test("only a secret deal goes by a label, which never changes and can be typed", () => {
  const names = ["80", "daily-2026-12-25", "dea2Xw9qPzT4"].map(dealName);
  assert.deepEqual(names, ["Deal 80", "Daily deal 2026-12-25", "Deal Hamal 964"]);
  const typed = [names[2], "hamal964", "Deal 417", "dea2Xw9qP234"];
  assert.deepEqual(typed.map(labelIn), ["Hamal 964", "Hamal 964", null, null]);
});

test("deals seldom share a label", () => {
  const labels = Array.from({ length: 1000 }, (_, index) => labelOf(`a${(index * 7919).toString(36)}Xw9qPzT`));
  assert.ok(new Set(labels).size > 970);
  assert.ok(labels.every((label) => /^[A-Z][a-z]{3,6} \d{3}$/.test(label)));
});
