// Whether an offline game can still lead anywhere. See rules/dead_ends.py.

/** @import { Rules } from "../../net/messages.js" */
/** @import { Layout } from "../forecast.js" */
/** @import { Piles } from "../piles.js" */
/** @import { Rulebook } from "../rulebook.js" */
import { after, movesIn, wantedBy } from "../forecast.js";
import { COLUMNS, FOUNDATIONS, homeCards } from "../piles.js";

/** Arrangements. The search runs on every move, so beyond this it says "not stuck". */
const SEARCH_LIMIT = 200;

/**
 * True only if no moves and draws can turn up a card, take one from the waste, or raise the foundations.
 * @param {Rulebook} rulebook @param {Rules} rules @param {Layout} layout
 */
export function isStuck(rulebook, rules, layout) {
  const offered = offeredCards(rules, layout);
  const wanted = wantedBy(rulebook, layout.piles);
  if (offered.some((card) => wanted.has(card))) return false;
  const start = { ...layout, piles: { ...layout.piles, stock: [], waste: [] } };
  return !hasHope(rulebook, start.piles, offered) || leadsNowhere(rulebook, rules, start, offered);
}

/** The cards that drawing alone brings to the top of the waste. @param {Rules} rules @param {Layout} layout */
function offeredCards({ draw, passes }, { piles: { waste }, hidden, pass }) {
  const talon = /** @type {string[]} */ ([...waste, ...(hidden.stock ?? [])]);
  /** @param {number} first */
  const turningFrom = (first) => talon.filter((_, index) => index >= first && (index - first) % draw === 0);
  const laterPasses = pass === passes ? [] : turningFrom(draw - 1);
  return [...turningFrom((waste.length || draw) - 1), ...laterPasses, ...talon.slice(-1)];
}

/**
 * A quick look that pretends that a card, once uncovered, stays free for any number of others. That only adds ways on,
 * so a false answer is certain.
 * @param {Rulebook} rulebook @param {Piles} piles @param {string[]} offered
 */
function hasHope(rulebook, piles, offered) {
  const home = homeCards(piles);
  const nextHome = FOUNDATIONS.flatMap((pile) => rulebook.foundation[piles[pile].at(-1) ?? ""]).filter(
    (card) => !home.includes(card),
  );
  // The cards that can come to lie bare, where "" is an empty column, and those that can come to top a foundation.
  const bare = new Set(COLUMNS.map((pile) => piles[pile].at(-1) ?? ""));
  const tops = new Set(FOUNDATIONS.map((pile) => piles[pile].at(-1)));
  for (let known = 0; known < bare.size; ) {
    known = bare.size;
    for (const last of bare) {
      if (nextHome.includes(last)) return true;
      for (const card of rulebook.column[last]) {
        const column = COLUMNS.map((pile) => piles[pile]).find((cards) => cards.includes(card));
        const under = column?.[column.indexOf(card) - 1];
        if (offered.includes(card) || under === null) return true;
        if (column) bare.add(under ?? "");
        else if (tops.has(card)) {
          bare.add(card);
          tops.add(home.find((each) => rulebook.foundation[each].includes(card)));
        }
      }
    }
  }
  return false;
}

/** Tries every arrangement of the face-up cards. @param {Rulebook} rulebook @param {Rules} rules @param {Layout} start @param {string[]} offered */
function leadsNowhere(rulebook, rules, start, offered) {
  /** Which column holds a run makes no difference. @param {Piles} piles */
  const shapeOf = (piles) => String(COLUMNS.map((pile) => piles[pile].join(" ")).sort());
  const [down, home] = [downIn(start.piles), homeCards(start.piles).length];
  const arrangements = new Map([[shapeOf(start.piles), start]]);
  for (const layout of arrangements.values()) {
    const { piles } = layout;
    const wanted = wantedBy(rulebook, piles);
    const progresses =
      downIn(piles) < down || homeCards(piles).length > home || offered.some((card) => wanted.has(card));
    if (progresses || arrangements.size > SEARCH_LIMIT) return false;
    for (const [card, targets] of Object.entries(movesIn(rulebook, piles))) {
      for (const to of targets) {
        const next = after(layout, { do: "move", card, to }, rules);
        const shape = shapeOf(next.piles);
        if (!arrangements.has(shape)) arrangements.set(shape, next);
      }
    }
  }
  return true;
}

/** @param {Piles} piles */
const downIn = (piles) => COLUMNS.reduce((sum, pile) => sum + piles[pile].lastIndexOf(null) + 1, 0);
