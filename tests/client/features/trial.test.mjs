import assert from "node:assert/strict";
import { test } from "node:test";
import { isSameLine, Trial } from "../../../client/features/coach/trial.js";
import { cardsIn, richFromServer } from "../../../client/locales/from-server.js";

const rulebook = { column: { "9S": ["8D", "8H"] }, foundation: { "": ["AS"] } };
const DRAW = { do: "draw" };

function trialOf(waste, stock, rules = { draw: 3, passes: null }) {
  const tableau = [{ down: 0, up: ["9S"] }, { down: 2, up: ["8H"] }, ...Array(5).fill({ down: 0, up: ["2C"] })];
  const board = { stock: stock.length, waste, foundations: [null, null, null, null], tableau };
  return new Trial({ rules, pass: 1, board, stock }, rulebook);
}
const reach = (trial) => [...trial.withinReach].map((at) => trial.talon[at]).sort();

test("a draw shows the cards that had been seen, and taking one shifts those behind it", () => {
  const trial = trialOf(["2D", "8D"], ["QH", "4D", "5D", "6D"]);
  assert.deepEqual(reach(trial), ["5D", "6D", "8D", "QH"]);
  trial.play({ do: "move", card: "8D", choices: ["t2", "t1"] });
  assert.deepEqual(reach(trial), ["2D", "4D", "5D", "6D"]);
  trial.play(DRAW);
  assert.deepEqual(trial.piles.waste, ["2D", "QH", "4D", "5D"]);
  assert.deepEqual(trial.line, [{ do: "move", card: "8D", to: "t1" }, DRAW]);
});

test("on the last pass, the cards that have gone by are out of reach", () => {
  assert.deepEqual(reach(trialOf(["2D", "8D"], ["QH"], { draw: 1, passes: 1 })), ["8D", "QH"]);
});

test("a try stops where a new card would show, and can start over", () => {
  for (const intent of [DRAW, { do: "move", card: "8H", choices: ["t1"] }]) {
    const trial = trialOf([], [null, null]);
    trial.play(intent);
    trial.play(DRAW);
    assert.deepEqual([trial.isAtNewCard, trial.line.length], [true, 1]);
    trial.reset();
    assert.deepEqual([trial.isAtNewCard, trial.line], [false, []]);
  }
});

test("lines are the same if they move the same cards", () => {
  const move = (card, to) => ({ do: "move", card, to });
  assert.ok(isSameLine([DRAW, move("8D", "t1")], [move("8D", "t5")]));
  assert.ok(!isSameLine([move("8D", "t1")], [move("8H", "t1")]));
});

test("a reason's cards become signs", () => {
  const s0 = { text: "The {card} hid only {count}.", values: { card: "10 of hearts", count: 2 } };
  const [said, nothing] = [
    { text: "{s0}", values: { s0 } },
    { text: "", values: {} },
  ];
  assert.equal(richFromServer([said, nothing], (card) => `[${card}]`).join(""), "The [TH] hid only 2. ");
  assert.deepEqual(cardsIn(said), ["TH"]);
});
