/** @import { Layout } from "./layout.js" */
/** @import { Sprite } from "./sprite.js" */
import { translate } from "./sprite.js";

const STEPS = 48;
const TURNS = 1.25;

/**
 * The cards stream off the foundations, Kings first, wheel round the table and settle back.
 * @param {Sprite[]} sprites @param {Layout} layout @param {{width: number, height: number}} table
 * @param {number} delay In ms.
 */
export function celebrate(sprites, layout, table, delay) {
  const centre = { x: (table.width - layout.width) / 2, y: (table.height - layout.height) / 2 };
  const radius = { x: Math.min(centre.x, 2 * centre.y) * 0.92, y: Math.min(centre.y, 2 * centre.x) * 0.92 };
  const wheel = Array.from({ length: STEPS + 1 }, (_, step) => {
    const turns = (TURNS * step) / STEPS;
    const x = centre.x + radius.x * Math.sin(2 * Math.PI * turns);
    const y = centre.y - radius.y * Math.cos(2 * Math.PI * turns);
    return { offset: 0.06 + (0.84 * step) / STEPS, transform: `translate(${x}px, ${y}px) rotate(${turns}turn)` };
  });
  return [...sprites]
    .sort((a, b) => b.layer - a.layer)
    .map(({ element, place }, order) => {
      const home = translate(place);
      const path = [{ transform: `${home} rotate(0turn)` }, ...wheel, { transform: `${home} rotate(1turn)` }];
      return element.animate(path, { duration: 5200, delay: delay + 66 * order });
    });
}
