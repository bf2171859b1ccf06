/** @import { Playback } from "../playback.js" */

import { percent } from "../../../game/words.js";
import { rich, t } from "../../../locales/text.js";
import { h, svg } from "../../../ui/dom.js";
import { markSign } from "./decisions.js";

/** The chance of winning at each step, with the marks. It lies under the timeline's slider, which scrubs it. @param {Playback} playback */
export function chanceChart(playback) {
  const reading = h("b");
  const element = h("div", { class: "chances", role: "img", "aria-label": t("Chance of winning, move by move") });
  playback.on("load", () => {
    const { steps, judgement, last } = playback;
    const points = steps.map((step, index) => {
      const chance = judgement?.chanceOf(step);
      return chance === undefined ? null : [(100 * index) / (last || 1), 100 * (1 - chance)];
    });
    const marks = points.flatMap((point, index) => {
      const decision = playback.decisionAt(index);
      if (!point || !decision) return [];
      const sign = markSign(decision.mark);
      Object.assign(sign.style, { left: `${point[0]}%`, top: `${point[1]}%` });
      return [sign];
    });
    element.hidden = !points.some(Boolean);
    element.replaceChildren(
      svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, runsOf(points).flatMap(shapes)),
      ...marks,
      h("p", {}, rich("{percent}to win", { percent: reading })),
    );
  });
  playback.on("change", () => {
    const chance = playback.judgement?.chanceOf(playback.step);
    reading.textContent = chance === undefined ? "–" : percent(chance, { brief: true });
  });
  return element;
}

/** The line breaks where the chance is not known, as over moves that were undone. @param {(number[] | null)[]} points */
function runsOf(points) {
  /** @type {number[][][]} */
  const runs = [];
  points.forEach((point, index) => {
    if (point && points[index - 1]) runs[runs.length - 1].push(point);
    else if (point) runs.push([point]);
  });
  return runs;
}

/** @param {number[][]} run */
function shapes(run) {
  const line = `M${run.join("L")}h0`;
  return [svg("path", { class: "area", d: `${line}V100H${run[0][0]}z` }), svg("path", { class: "edge", d: line })];
}
