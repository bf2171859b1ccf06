/** @import { Line } from "../../ui/chart.js" */
import { duration } from "../../game/words.js";
import { t } from "../../locales/text.js";
import { lineChart, roundTicks } from "../../ui/chart.js";

/** How a race or a duel went. @param {Line[]} lines Their points are `[ms, cards home]`. @param {number} longestMs */
export const progressChart = (lines, longestMs) =>
  lineChart({
    label: t("Each player's cards on the foundations, over time"),
    lines,
    x: { name: t("Time"), ticks: roundTicks(longestMs, longestMs > 120_000 ? 60_000 : 1000), format: duration },
    y: { name: t("Cards home"), ticks: [0, 13, 26, 39, 52] },
    stepped: true,
  });
