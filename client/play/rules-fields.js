/** @import { Rules } from "../protocol.js" */
import { field, segmented } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { SCORINGS } from "../words.js";

/** The fields of a form that chooses a game's options. @param {Rules} rules */
export function rulesFields({ draw, scoring, passes }) {
  const limit = h("input", { type: "number", name: "passes", min: 1, max: 99, value: passes, placeholder: "No limit" });
  const choices = [
    segmented("Draw", "draw", { 1: "One card", 3: "Three cards" }, String(draw)),
    segmented("Scoring", "scoring", SCORINGS, scoring),
  ];
  // Vegas comes with its customary limit, which the player may then change.
  for (const choice of choices) {
    choice.addEventListener("change", () => {
      const chosen = chosenRules(/** @type {HTMLFormElement} */ (choice.form));
      if (chosen.scoring === "vegas") limit.value = String(chosen.draw);
      else if (scoring === "vegas") limit.value = "";
      scoring = chosen.scoring;
    });
  }
  return [...choices, field("Stock passes", limit)];
}

/** @param {HTMLFormElement} form @returns {Rules} */
export function chosenRules(form) {
  const data = new FormData(form);
  return {
    draw: Number(data.get("draw")),
    scoring: String(data.get("scoring")),
    passes: Number(data.get("passes")) || null,
  };
}
