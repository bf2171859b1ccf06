import assert from "node:assert/strict";
import { test } from "node:test";
import { dealIdIn } from "../../../client/browser/links.js";

test("a deal is found by its id as people type it", () => {
  for (const [deal, texts] of [
    ["7", ["007", "deal7", "Deal no. 7", "\uff17", "https://cards.example/deal/7?draw=3"]],
    ["daily-2026-12-05", ["2026-12-05", "2026/12/5", "Daily deal 2026\u201312\u201305", "DAILY-2026-12-05"]],
    ["dea2Xw9qPzT4", ["dea2Xw9qPzT4", "Deal dea2Xw9qPzT4"]],
    ["no2Xw9qPzT4m", ["no2Xw9qPzT4m", "Deal no2Xw9qPzT4m"]],
    [null, ["", "0", "7 8", "../7"]],
  ]) {
    for (const text of texts) assert.equal(dealIdIn(text), deal, text);
  }
});
