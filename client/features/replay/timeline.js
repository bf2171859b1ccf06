/** @import { Playback } from "./playback.js" */

import { percent } from "../../game/words.js";
import { sentences, t } from "../../locales/text.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { chanceChart } from "./review/chances.js";
import { spokenDecision } from "./review/decisions.js";
import { moveNumber, spoken } from "./steps.js";

/** @type {Record<string, string>} */
export const VERDICTS = { winnable: t("Winnable"), unwinnable: t("Lost"), unknown: t("Unknown") };

/** A sample of a verdict's colour and pattern. @param {string} verdict */
export const stripe = (verdict) => h("span", { class: "stripe", "data-verdict": verdict });

/** The slider that scrubs a playback. After a review, its track shows the verdict on each position. @param {Playback} playback */
export function timeline(playback) {
  const track = h("div", { class: "track" });
  const oninput = () => playback.seek(slider.valueAsNumber);
  /** @type {HTMLInputElement} */
  const slider = h("input", { type: "range", min: 0, "aria-label": t("Position"), oninput });
  const element = h("div", { class: "timeline" }, chanceChart(playback), track, slider);
  playback.on("load", () => {
    slider.max = String(playback.last);
    track.replaceChildren(...stretches(playback));
  });
  playback.on("change", () => {
    const { steps, index, step, judgement } = playback;
    const number = moveNumber(steps, index);
    const chance = judgement?.chanceOf(step);
    const review = [
      spokenDecision(playback),
      chance !== undefined && t("Chance of winning: {percent}.", { percent: percent(chance) }),
      judgement && VERDICTS[judgement.verdictOf(step)],
    ].filter(Boolean);
    const verdict = judgement ? `. ${sentences(...review)}` : "";
    slider.value = String(index);
    const move = spoken(steps, index);
    slider.setAttribute("aria-valuetext", (number ? t("Move {number}: {move}", { number, move }) : move) + verdict);
    element.style.setProperty("--at", `${(100 * index) / (playback.last || 1)}%`);
  });
  return element;
}

/** A stripe for each run of steps with one verdict. Each position has half a step on either side. @param {Playback} playback */
function stretches({ steps, judgement, last, losingIndex }) {
  if (!judgement) return [];
  /** @type {HTMLElement[]} */
  const stripes = [];
  steps.forEach((step, index) => {
    const verdict = judgement.verdictOf(step);
    if (verdict !== stripes.at(-1)?.dataset.verdict || index === losingIndex) stripes.push(stripe(verdict));
    const current = stripes[stripes.length - 1];
    current.style.flexGrow = String(Number(current.style.flexGrow) + (index === 0 || index === last ? 1 : 2));
    if (index === losingIndex) current.append(icon("close"));
  });
  return stripes;
}
