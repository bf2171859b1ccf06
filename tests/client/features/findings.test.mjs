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

test("a losing move is named with its remedy, and is called bad luck, a slip or a mistake", () => {
  const steps = [
    { view: { version: 1, moves: 0 } },
    { action: { do: "move", card: "TC", to: "t1" }, view: { version: 2, moves: 1 } },
  ];
  const lost = (losing_move_was, ...decisions) =>
    findings({ losing_version: 2, losing_move_was, decisions, retry_line: [{ do: "draw" }] }, steps);
  assert.deepEqual(lost("bad_luck"), {
    headline: "Move 1 lost the game",
    story:
      "That was bad luck, not a mistake. The deal could be won until you moved the 10 of clubs to column 1. " +
      "Turning the stock would have led to a win.",
  });
  assert.match(lost("bad_luck", { version: 2, mark: "slip" }).story, /^That was a slip/);
  assert.match(lost("mistake", { version: 2, mark: "mistake" }).story, /^That was a mistake, not bad luck/);
});
