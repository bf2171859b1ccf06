// Plays the games that test_offline_rules.py writes to its input, and fails at the first view that differs.

import assert from "node:assert/strict";
import { createInterface } from "node:readline";
import { opening, played, viewOf } from "../../../../client/game/offline/state.js";

let rulebook;
let compared = 0;
for await (const line of createInterface({ input: process.stdin })) {
  const given = JSON.parse(line);
  if (!rulebook) {
    rulebook = given;
    continue;
  }
  let state = opening(given);
  for (const [index, { act, legal, view }] of given.steps.entries()) {
    const where = `${given.deal}, step ${index}: ${JSON.stringify(act)}`;
    const next = played(rulebook, state, act);
    assert.equal(next !== null, legal, `${where} should be ${legal ? "legal" : "refused"}`);
    state = next ?? state;
    if (!view) continue;
    const own = viewOf(rulebook, state, state.ms);
    for (const each of [own, view]) each.legal.actions.sort();
    // Comparing texts is much the quicker, so the objects are compared only where their texts differ.
    const differing = Object.keys({ ...own, ...view }).filter(
      (key) => JSON.stringify(own[key]) !== JSON.stringify(view[key]),
    );
    for (const key of differing) assert.deepEqual({ where, [key]: own[key] }, { where, [key]: view[key] });
    compared++;
  }
}
console.log(compared);
