// The lessons' words. The server has their positions, and the figures that back them.

/** @import { Requests, Why } from "../../net/messages.js" */
import { t } from "../../locales/text.js";

/** @typedef {Requests["lesson"]["lesson"]} LessonName */

/**
 * `habit` and `instead` label the two win rates that were measured.
 * @type {Record<LessonName, {title: string, idea: string, task: string, habit: string, instead: string}>}
 */
export const LESSONS = {
  look: {
    title: t("Look before you play"),
    idea: t(
      "With no pass limit, turning through the stock is free, and every move will still be there afterwards. See the whole stock first. Then you know which moves lead somewhere.",
    ),
    task: t("A move is tempting, but part of the stock is still unseen."),
    habit: t("Playing what fits on the first pass"),
    instead: t("Looking first"),
  },
  deepest: {
    title: t("Dig where it is deepest"),
    idea: t(
      "A long column takes many moves to clear, and the cards that you need are likeliest to lie there. When you can turn up a card in two columns, start with the one that hides more.",
    ),
    task: t("More than one column can turn up a card. Count what each hides."),
    habit: t("The shallowest column first"),
    instead: t("The deepest column first"),
  },
  places: {
    title: t("Let the stock wait"),
    idea: t(
      "Two cards fit each place, and only one can have it. A card in the stock will come round again, so play it only when it helps to turn up a card.",
    ),
    task: t("Two cards fit one place. Which of them turns up a card?"),
    habit: t("Playing each stock card that fits"),
    instead: t("Waiting until it helps"),
  },
  kings: {
    title: t("Choose your King"),
    idea: t(
      "An empty column takes one King, and its colour decides which Queen can follow. Keep the column empty until a King turns up a card, or makes a place for a Queen that does.",
    ),
    task: t("One column is empty. Find the King that leads to a hidden card."),
    habit: t("Taking the first King that shows"),
    instead: t("Choosing the King"),
  },
  foundations: {
    title: t("Foundations give cards back"),
    idea: t(
      "A card that has gone up is no longer a place in the columns. You can drag it back down while it is on top, so look there when a run is stuck.",
    ),
    task: t("Which card do the columns still need? It may be on a foundation."),
    habit: t("Never taking a card back"),
    instead: t("Taking one back when it helps"),
  },
  shift: {
    title: t("Steer the draw 3 stock"),
    idea: t(
      "In draw 3 only every third card comes to the top. Taking one shifts all the cards behind it, and leaves those before it alone. Before you take a card, see what that puts out of reach.",
    ),
    task: t("The top card fits. Does taking it bring the card that you need to the top, or hide it?"),
    habit: t("Taking each card that fits"),
    instead: t("Planning which to take"),
  },
};

/** The lesson and the puzzles that train each kind of mistake. @type {Record<Why["kind"], {lesson: LessonName, theme: string}>} */
export const REMEDIES = {
  blind: { lesson: "look", theme: "order" },
  place: { lesson: "places", theme: "order" },
  buried: { lesson: "places", theme: "split" },
  shallow: { lesson: "deepest", theme: "split" },
  foundation: { lesson: "foundations", theme: "back" },
  king: { lesson: "kings", theme: "king" },
  shift: { lesson: "shift", theme: "shift" },
  draw: { lesson: "shift", theme: "order" },
  order: { lesson: "places", theme: "order" },
  unclear: { lesson: "deepest", theme: "order" },
};

export const LESSON_NAMES = /** @type {LessonName[]} */ (Object.keys(LESSONS));

/** @param {LessonName} name */
export const lessonPath = (name) => `/lesson/${name}`;
