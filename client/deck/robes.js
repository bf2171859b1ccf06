// What the courts wear and hold. Each robe ends on the card's middle line, where it meets its own inverse.

import { around, at, disc, group, paired, path } from "./shapes.js";

const SHOULDERS = path("robe", "M-108 0V-14C-104-46-60-52-18-64H18C60-52 104-46 108-14V0");

/** @type {(...points: [number, number][]) => SVGElement} The black tails on ermine. */
const tails = (...points) => group(...points.map(([x, y]) => at(x, y, 1, path("ink", "M0-5Q5 4 0 4T0-5Z"))));

export const ROBES = {
  K: group(
    SHOULDERS,
    path("trim", "M-30 0V-58H30V0"),
    path("gilt-line", "M-30-42L0-24L30-42M-30-30L0-12L30-30M-30-18L0 0L30-18"),
    paired(
      path("gold", "M76 0Q74-24 84-42L94-35Q86-20 88 0"),
      path("beads", "M82-4Q81-22 88-35"),
      path("gilt-line", "M97 0Q96-14 100-25M67 0V-26"),
      path("white", "M24 0C22-24 24-44 16-64Q44-62 68-50C70-34 50-30 48 0"),
      tails([33, -50], [54, -45], [41, -35], [34, -21], [38, -7]),
      path("gold", "M48 0C50-30 70-34 68-50L75-47C76-30 58-26 56 0"),
    ),
  ),
  Q: group(
    SHOULDERS,
    path("skin", "M-12-64Q-18-56-32-54L-24-28H24L32-54Q20-56 16-64"),
    path("trim", "M-22 0L-36-46Q0-22 36-46L22 0"),
    path("white", "M-34-52Q0-26 34-52L34-42Q0-16-34-42Z"),
    path("beads rubies", "M-15-54Q1-36 18-54"),
    paired(
      path("trim", "M66 0Q62-26 70-48Q86-43 95-34Q86-18 90 0"),
      path("beads pearly", "M78-4Q75-22 81-39"),
      path("gilt-line", "M99 0Q97-14 101-23M57 0Q54-22 60-44"),
      path("gold", "M20 0Q22-30 32-60L49-56Q36-28 35 0"),
      path("beads", "M27.5-4Q29-28 39-53"),
    ),
  ),
  J: group(
    SHOULDERS,
    paired(
      path("trim", "M56 0Q52-28 62-52C86-50 106-38 108-14V0"),
      path("gold", "M69-45Q80-26 72-4Q64-26 69-45ZM83-40Q95-24 88-4Q81-22 83-40Z"),
      path("gold", "M46 0Q42-30 52-55L63-53Q53-28 57 0"),
      path("beads", "M51-4Q48-28 56-49"),
      path("gilt-line", "M12-34L44-46M12-23L42-34M12-12L41-22M12-1L42-11"),
    ),
    path("gold", "M-9 0V-50H9V0"),
    path("beads", "M0-44V0"),
    paired(path("white", "M0-52L17-66L34-58Q28-44 16-38Z")),
  ),
};

const SHAFT = path("gold", "M-2.5 22V-58H2.5V22Z");
const STEM = group(path("line", "M0 20Q-3-20 0-48"), path("leaf", "M-1-18Q-18-20-18-36Q-2-34-1-18ZM-1-24Q14-24 17-40Q1-39-1-24Z"));

/** The origin is where the hand grips. */
export const EMBLEMS = {
  sword: group(
    path("steel", "M-6-14V-74L0-88L6-74V-14Z"),
    path("line fine", "M0-18V-72"),
    path("gold", "M-17-20Q0-14 17-20V-13Q10-10 3-10V14H-3V-10Q-10-10-17-13Z"),
    disc("gold", 0, 16, 4.5),
  ),
  sceptre: group(
    SHAFT,
    paired(path("gold", "M0-50C4-58 20-52 15-68Q8-72 3-62")),
    path("gold", "M0-86Q12-70 0-54Q-12-70 0-86ZM-8-53H8V-47H-8Z"),
  ),
  axe: group(
    path("steel", "M0-68Q12-68 18-80C30-68 30-48 18-38Q12-52 0-52L-15-60Z"),
    path("line fine", "M19-71Q25-59 19-47"),
    SHAFT,
    path("gold", "M-4-48V-72L0-82L4-72V-48Z"),
  ),
  orb: group(
    SHAFT,
    path("gold", "M-2.5-66V-74H-8V-79H-2.5V-85H2.5V-79H8V-74H2.5V-66Z"),
    disc("trim", 0, -55, 14),
    path("gold", "M-14-57H-3V-69H3V-57H14V-51H-14Z"),
  ),
  rose: group(STEM, at(0, -60, 1, around(5, disc("robe", 0, -10, 8.5)), around(5, disc("white fine", 0, 5, 4.5)), disc("gold", 0, 0, 4))),
  lily: group(
    STEM,
    path("white", "M0-84Q14-66 0-46Q-14-66 0-84Z"),
    paired(path("white", "M0-44C14-48 10-64 21-68C8-76 2-62 0-44Z")),
    disc("gold", 0, -45, 3.5),
  ),
  daisy: group(STEM, at(0, -61, 1, around(10, path("gold fine", "M0-4Q8-13 0-21Q-8-13 0-4Z")), disc("trim", 0, 0, 6))),
  mirror: group(SHAFT, disc("gold", 0, -77, 4), disc("gold", 0, -56, 18), disc("steel", 0, -56, 12.5), path("line fine", "M-6-55L1-62M-2-51L6-59")),
  spear: group(
    SHAFT,
    path("robe", "M2-54H28L20-45L28-36H2Z"),
    path("steel", "M0-88Q14-66 0-56Q-14-66 0-88Z"),
    path("line fine", "M0-78V-58"),
  ),
  quill: group(
    path("white", "M0-20C-18-40-12-70 10-86C18-70 17-60 10-52L15-52C14-38 8-28 0-20Z"),
    path("line", "M0 20C-2-20-2-48 6-72"),
  ),
  arrow: group(
    SHAFT,
    paired(path("trim", "M2.5-20L11-28V-46L2.5-38Z")),
    path("steel", "M0-86L12-56L0-61L-12-56Z"),
  ),
  torch: group(
    path("robe", "M-8-52C-20-66-2-72-2-88C8-80 8-74 7-70L13-75C18-64 14-56 8-52Z"),
    path("gilt", "M-3-52C-9-60 0-64 1-71C8-62 7-56 4-52Z"),
    path("gold", "M-3 22L-4-38L-13-52H13L4-38L3 22Z"),
  ),
};

export const HAND = group(
  path("white", "M8-6L20-2L17 15L6 9Z"),
  path("skin", "M-6-9H5C14-8 14 9 4 10H-6C-11 9-11-8-6-9Z"),
  path("line fine", "M-9-4H1M-9 1H1M-9 5.5H0"),
);
