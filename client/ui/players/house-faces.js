// The house players are animals: a mouse, a rabbit, a dog, a fox and an owl.

import { svg } from "../dom.js";

const [INK, WHITE, PINK] = ["#2b2420", "#fffaf2", "#f2a0a8"];

/** @param {number} x @param {number} y @param {number} width Half of it. */
const oval = (x, y, width, height = width) =>
  `M${x - width} ${y}a${width} ${height} 0 1 0 ${2 * width} 0a${width} ${height} 0 1 0 ${-2 * width} 0`;

/** Two ovals, one on each side of the middle. @param {number} apart @param {number} y @param {number} width */
const pair = (apart, y, width, height = width) =>
  oval(20 - apart, y, width, height) + oval(20 + apart, y, width, height);

/** By level: the ground's colour, and then pairs of a fill and a path on a square of 40, from back to front. */
// biome-ignore format: each face reads best on one line
const FACES = [
  ["#ffe3a3", "#9a9aa8", pair(9.5, 13, 6.5) + oval(20, 23.5, 10.5, 10), PINK, pair(10.5, 12.3, 3.6) + oval(20, 27.5, 2, 1.6), INK, pair(4.3, 22.5, 1.5), WHITE, "M18.6 30h2.8v2.4h-2.8z"],
  ["#8fd1a4", WHITE, pair(5, 12, 3.4, 9) + oval(20, 26, 10.5, 9.5), PINK, `${pair(5, 11.5, 1.5, 6)}M18 27.5h4L20 30z`, "#fbd9d9", pair(6.8, 28.8, 2), INK, pair(4.3, 24.5, 1.5)],
  ["#a9d8f5", "#dfa662", oval(20, 21, 10.5, 12), "#7a4a26", pair(11, 19, 3.8, 8.5), "#ef7584", oval(20, 31.5, 2.2, 3), WHITE, pair(2.7, 27, 4, 3.6), INK, pair(4.2, 19, 1.5) + oval(20, 24.6, 2.5, 1.8)],
  ["#2f5d62", "#ee7b30", "M8.5 6 16 12h8l7.5-6 1 11L35 23 20 34.5 5 23l2.5-6z", WHITE, "M5 23q11-2 15 9 4-11 15-9L20 34.5zM10.3 10l3.4 3-3.9 2.4zM29.7 10l-3.4 3 3.9 2.4z", INK, pair(5, 21, 1.4, 1.7) + oval(20, 32.3, 2.1, 1.7)],
  ["#433b78", "#a9794f", "M8.5 7 15 11h10l6.5-4Q34 17 33 24a13 12 0 0 1-26 0Q6 17 8.5 7z", WHITE, pair(5.7, 20, 5.7), "#f5b82e", `${pair(5.5, 20, 3.6)}M17.7 24.5h4.6L20 30z`, INK, pair(5.5, 20, 2.1)],
];

/** @param {number} level */
export function houseFace(level) {
  const [ground, ...shapes] = FACES[level - 1];
  const layers = [ground, oval(20, 20, 20), ...shapes];
  const paths = layers.flatMap((d, index) => (index % 2 ? svg("path", { d, fill: layers[index - 1] }) : []));
  return svg("svg", { class: "house-face", viewBox: "0 0 40 40", "aria-hidden": "true" }, paths);
}
