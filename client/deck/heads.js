// Faces, hair and headwear for the courts. All look left, with the origin between the eyes.

import { at, disc, group, paired, path } from "./shapes.js";

const NECK = path("skin", "M-11 24V44Q1 60 15 44V20Z");

export const FACES = {
  turned: group(
    NECK,
    path("skin", "M-23-22C-25-8-25 6-22 16C-19 28-11 36-3 36C8 36 22 26 24 10V-22Z"),
    disc("blush", 11, 14, 6),
    path("blush", "M-22 9C-13 8-12 20-19 21Z"),
    path("line", "M-21-7Q-14-11-9-7C-6-2-9 7-11 13Q-8 16-3 14M1-7Q9-12 18-6"),
    path("white fine", "M-21 1Q-16-4-11 1Q-16 5-21 1ZM2 1Q9-5 16 1Q9 6 2 1Z"),
    path("line", "M-21 0Q-16-4-11 0M2 0Q9-5 17 1"),
    disc("ink", -16.5, 0.4, 2.5),
    disc("ink", 7.5, 0.4, 2.8),
    path("lips", "M-12 22Q-8 19-5.5 21Q-3 19 3 22Q-5 30-12 22Z"),
  ),
  profile: group(
    NECK,
    path("skin", "M-20-22Q-23-10-21-3L-29 12Q-28 16-22 16L-23 21L-21 23L-22 26C-19 28-23 36-14 36C0 36 20 26 24 10V-22Z"),
    disc("blush", -4, 15, 6.5),
    path("white fine", "M-15-2Q-8-3-2 1Q-8 5-14 4Z"),
    path("line", "M-18-8Q-9-12 0-6M-16-2Q-8-4-1 1M-22 16Q-18 16-19 13"),
    disc("ink", -11.5, 0.7, 2.7),
    path("lips", "M-23 20L-13 22Q-17 27-22 27Z"),
  ),
};

/** Each style has a part behind the face and a part before it. */
export const HAIR = {
  curled: {
    behind: group(
      paired(
        path("hair", "M0-22H27C35-8 31 6 37 16C50 20 46 39 33 38H0Z"),
        path("line fine", "M27-12C31 0 26 12 31 22C34 34 44 29 38 24"),
      ),
    ),
    before: path("hair", "M14-22C21-12 22 0 21 12L26 16C28 2 28-10 26-22Z"),
  },
  bobbed: {
    behind: path("hair", "M-24-22C-34-8-28 6-34 16C-36 28-22 31-14 24L20-22Z"),
    before: group(
      path("hair", "M-24-22V-14Q-4-19 14-13C22-4 20 10 17 20C16 37 44 38 42 20C34 8 38-8 28-22Z"),
      path("line fine", "M21-14C29-2 26 10 24 20C24 30 37 29 34 21"),
    ),
  },
  swept: {
    behind: group(),
    before: group(
      path("hair", "M-22-22V-14Q-8-18 2-13C10-6 10 8 8 20C7 38 44 42 41 20C33 8 38-8 28-22Z"),
      path("line fine", "M10-14C18-2 17 10 15 20Q15 28 22 30M20-15C27-3 24 10 26 20C27 29 37 28 33 21"),
    ),
  },
  flowing: {
    behind: paired(
      path("hair", "M0-26H24C40-14 30 2 39 14S38 34 46 46C42 58 24 58 16 48L0 30Z"),
      path("line fine", "M28-6C27 8 37 16 33 28S36 42 37 49M23 18C29 26 22 36 28 48"),
    ),
    before: path("hair", "M-4-21C-10-13-18-12-25-6L-26-24H26L27 8C22 0 22-8 14-12Q2-15-4-21Z"),
  },
  braided: {
    behind: paired(
      ...[50, 39, 28, 17].map((y) => at(26 + y / 12, y, 1, path("hair", "M0-11C12-6 10 6 0 9C-10 6-12-6 0-11Z"))),
      path("hair", "M0-26H24C34-16 36 0 31 11L0 20Z"),
    ),
    before: path("hair", "M-4-21C-10-13-18-12-25-6L-26-24H26L27 8C22 0 22-8 14-12Q2-15-4-21Z"),
  },
};

export const VEIL = paired(
  path("white", "M0-28H26C44-10 40 22 56 48L0 60Z"),
  path("line fine", "M33-6C36 12 38 30 46 47"),
  path("hair", "M0-24H24C36-10 34 12 24 26H0Z"),
);

const MOUSTACHE = path("hair", "M-6 16C-12 13-16 22-26 18C-23 27-11 26-6 20C0 27 14 27 18 17C8 22 1 13-6 16Z");

export const BEARDS = {
  long: group(
    path("hair", "M-24 8C-30 30-18 52-4 66C12 54 30 32 25 6C20 20 12 22 4 24Q-5 35-14 24Q-21 20-24 8Z"),
    path("line fine", "M-16 31Q-15 42-9 51M-4 36V56M8 32Q8 42 2 51M18 26Q17 35 13 42"),
    MOUSTACHE,
  ),
  forked: group(
    path("hair", "M-24 8C-29 26-20 42-22 58Q-8 57-4 46Q1 57 16 58C14 42 29 26 25 6C20 20 12 22 4 24Q-5 35-14 24Q-21 20-24 8Z"),
    path("line fine", "M-17 30Q-13 40-15 50M-4 35V46M12 30Q7 40 9 50"),
    MOUSTACHE,
  ),
  round: group(
    path(
      "hair",
      "M-24 8Q-31 20-25 28Q-28 40-17 42Q-14 53-4 49Q7 54 11 43Q24 42 22 30Q31 22 25 6" +
        "C20 20 12 22 4 24Q-5 35-14 24Q-21 20-24 8Z",
    ),
    path("line fine", "M-19 31q0 6 6 5M-8 39q4 5 8 0M7 36q7 1 7-6"),
    MOUSTACHE,
  ),
  jutting: group(
    path("hair", "M10 2C6 20-4 22-12 24Q-15 30-22 29C-27 38-26 48-31 56C-6 56 16 42 18 16Z"),
    path("line fine", "M-16 35Q-17 44-21 50M-5 31Q-6 41-12 47M6 26Q5 35 0 41"),
    path("hair", "M-22 16C-14 14-10 22 0 19C-3 28-16 26-25 21Z"),
  ),
  moustache: MOUSTACHE,
};

const CIRCLET = group(
  path("gold", "M-27-17Q0-23 28-17L29-27Q0-33-28-27Z"),
  path("beads", "M-21-23Q0-27 23-23"),
);

/** @type {(...points: [number, number][]) => SVGElement} Pearls on both sides of a crown. */
const pearls = (...points) => paired(...points.map(([x, y]) => disc("white", x, y, 3.2)));

export const CROWNS = {
  pointed: group(
    path("robe", "M-28-26C-32-56 32-56 28-26Z"),
    path("gold", "M-28-26L-38-52L-23-39L-19-55L-9-40L0-58L9-40L19-55L23-39L38-52L29-26Z"),
    pearls([38, -53], [19, -56]),
    disc("white", 0, -59, 3.6),
    path("trim fine", "M0-44L4-38L0-32L-4-38Z"),
    CIRCLET,
  ),
  arched: group(
    paired(path("gold", "M0-50C16-62 48-56 29-26H0Z"), path("robe", "M5-46C16-54 37-52 24-28H5Z")),
    path("gold", "M-2.5-51V-56H-7V-61H-2.5V-65H2.5V-61H7V-56H2.5V-51L6-28H-6Z"),
    CIRCLET,
  ),
  leafed: group(
    path("trim", "M-28-26L-30-44Q0-56 30-44L28-26Z"),
    paired(path("gold", "M0-26H29L34-38Q44-44 39-56Q27-54 27-42C22-32 9-34 6-42Q15-50 0-63")),
    disc("robe fine", 0, -49, 3),
    CIRCLET,
  ),
  turreted: group(
    path("gold", "M-28-26L-36-54L-24-56L-20-44H-9L-8-59H8L9-44H20L24-56L36-54L29-26Z"),
    paired(disc("trim fine", 23, -36, 3)),
    path("robe fine", "M0-51L5-42L0-33L-5-42Z"),
    CIRCLET,
  ),
};

export const TIARAS = {
  rayed: group(
    path("gold", "M-27-26L-31-43L-19-35L-16-50L-7-37L0-56L7-37L16-50L19-35L31-43L28-26Z"),
    pearls([31, -44], [16, -51]),
    disc("white", 0, -57, 3.2),
    CIRCLET,
  ),
  petalled: group(
    paired(path("gold", "M12-26C12-40 22-46 33-45Q34-34 27-26Z")),
    path("gold", "M-9-28C-20-42-6-48 0-58C6-48 20-42 9-28Z"),
    path("robe fine", "M0-48Q9-39 0-33Q-9-39 0-48Z"),
    pearls([34, -47], [17, -48]),
    CIRCLET,
  ),
  fanned: group(
    path("gold", "M-30-20C-46-44-14-50 0-61C14-50 46-44 31-20Z"),
    path("robe fine", "M-25-24C-34-41-12-44 0-53C12-44 34-41 26-24Z"),
    path("beads pearly", "M-22-33Q-10-38 0-45Q10-38 23-33"),
    CIRCLET,
  ),
  scalloped: group(
    path("gold", "M-27-26L-30-46Q-16-30-11-50Q0-32 11-50Q16-30 30-46L28-26Z"),
    paired(disc("trim", 30, -48, 4), disc("trim", 11, -53, 4)),
    CIRCLET,
  ),
};

const PLUME = group(
  path("white", "M8-30C6-54 30-66 52-54Q46-53 44-49L49-45Q40-46 36-42L40-37Q24-38 8-30Z"),
  path("line fine", "M9-31Q20-52 40-55"),
);

export const CAPS = {
  beret: group(
    PLUME,
    path("robe", "M-25-22C-52-28-38-50-6-48C20-47 46-34 29-20Z"),
    path("line fine", "M-18-26Q-25-33-22-41M-4-28Q-8-36-4-43"),
    path("trim", "M-26-16Q0-22 29-15V-24Q0-31-27-25Z"),
    disc("gold", 17, -27, 6),
  ),
  peaked: group(
    path("robe", "M-26-22C-18-40-4-54 12-52Q24-42 29-20Z"),
    PLUME,
    path("gold", "M-42-17Q-4-26 30-38Q36-26 31-14Q0-20-42-17Z"),
    path("beads", "M-8-22L26-26"),
  ),
  toque: group(
    PLUME,
    path("robe", "M-26-22L-33-46Q-4-57 26-47L28-20Z"),
    path("gilt-line", "M-21-46L-17-28M-9-49L-7-29M3-49V-29M15-48L14-28"),
    path("gold", "M-27-16Q0-21 30-15L32-31L21-26L12-34L1-27L-9-34L-19-27L-30-31Z"),
  ),
  helmet: group(
    path("robe", "M-6-46C-12-68 40-70 46-30Q38-38 34-36Q30-44 24-40Z"),
    path("gilt-line", "M2-53C14-62 30-54 37-44"),
    path("steel", "M-25-22C-26-56 30-56 30-20Z"),
    path("gold", "M-35-16L-26-28Q2-30 30-24L36-11Q0-21-35-16Z"),
    disc("trim", 18, -22, 5),
  ),
};
