// What the line under a puzzle's table says.

/** @import { PuzzleView, View } from "../../net/messages.js" */
import { site } from "../../browser/site.js";
import { duration, moveCount } from "../../game/words.js";
import { t, tn } from "../../locales/text.js";
import { ratingPoints, themeNames } from "./words.js";

/** @typedef {{headline: string, detail: string, tone?: "right" | "wrong"}} Prompt */

const TASK = t("Turn up a face-down card.");

/** @param {PuzzleView} puzzle @param {View} view @param {boolean} hasMoved Whether a card has, in this attempt. @returns {Prompt} */
export function promptFor(puzzle, view, hasMoved) {
  if (view.status === "playing") {
    if (hasMoved) return { headline: TASK, detail: t("So far so good: there is still a way."), tone: "right" };
    if (view.attempt > 1) return { headline: TASK, detail: t("Only your first try is rated.") };
    return { headline: TASK, detail: t("The small cards are the stock, in order. Tap one to draw to it.") };
  }
  const detail = view.attempt > 1 ? t("Only your first try is rated.") : outcome(puzzle);
  if (view.status === "solved") return { headline: t("Solved!"), detail, tone: "right" };
  const headline = view.status === "failed" && !view.undos ? t("After that move, no way is left.") : t("Not solved.");
  return { headline, detail, tone: "wrong" };
}

/** A failed puzzle keeps its theme to itself, for a second try. @param {PuzzleView} puzzle */
function outcome(puzzle) {
  const { debrief, state, streak } = puzzle;
  if (!debrief) return "";
  if (puzzle.day) return shareLine(puzzle);
  const rated = t("Puzzle rated {rating}", { rating: ratingPoints(debrief.rating) });
  if (state === "solved") return `${themeNames(debrief.themes)} · ${rated}`;
  return streak ? tn("Your streak ends at {count} puzzle.", "Your streak ends at {count} puzzles.", streak) : rated;
}

/** Figures only, so it spoils nothing. @param {PuzzleView} puzzle */
export function shareLine({ day, state, debrief }) {
  const title = t("{site} puzzle {date}", { site: site.name, date: day ?? "" });
  if (state !== "solved" || !debrief) return [title, t("Not solved")].join(" · ");
  return [title, t("Solved in {time}", { time: duration(debrief.elapsed_ms) }), moveCount(debrief.moves)].join(" · ");
}
