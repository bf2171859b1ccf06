import assert from "node:assert/strict";
import { test } from "node:test";
import { findings } from "../../../client/features/replay/review/findings.js";

function told(...verdicts) {
  const steps = verdicts.map((_, moves) => ({ view: { version: moves + 1, moves, status: "playing" } }));
  const timeline = verdicts.map((verdict, moves) => [moves + 1, verdict]);
  return findings({ deal_verdict: verdicts[0], final_verdict: verdicts.at(-1), timeline, decisions: [] }, steps);
}

test("an undecided review says no more than was proved", () => {
  assert.deepEqual(told("winnable", "winnable", "unknown", "unwinnable"), {
    headline: "The losing move was not found",
    story: "The deal could be won, and still could after move 1. By move 3 it was lost.",
  });
  assert.deepEqual(told("unknown", "unknown"), {
    headline: "The solver could not tell",
    story: "It ran out of time to decide whether the deal could be won. It could not decide the last position.",
  });
});
