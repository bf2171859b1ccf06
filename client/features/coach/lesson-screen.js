/** @import { Lesson } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */
/** @import { LessonName } from "./lessons.js" */

import { navigate } from "../../browser/address.js";
import { connection } from "../../browser/server.js";
import { percent } from "../../game/words.js";
import { t } from "../../locales/text.js";
import { actions, button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { page } from "../../ui/page.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { playExercise } from "./exercise.js";
import { LESSON_NAMES, LESSONS, lessonPath } from "./lessons.js";

stylesheet("/features/coach/coach.css");

/** `/lesson/NAME`: the idea and its evidence, and then its positions. @param {Screen} screen */
export async function show({ main, params, signal }) {
  const name = LESSON_NAMES.find((each) => each === params.lesson);
  if (!name) throw new Error(t("There is no page at this address."));
  const lesson = await connection.request("lesson", { lesson: name });
  await new Promise((begin) => main.replaceChildren(introduction(name, lesson, () => begin(null))));
  const { title, task } = LESSONS[name];
  const next = LESSON_NAMES[LESSON_NAMES.indexOf(name) + 1];
  const { length } = lesson.exercises;
  for (const [position, exercise] of lesson.exercises.entries()) {
    await playExercise(
      main,
      {
        exercise,
        title,
        count: t("{number} of {count}", { number: position + 1, count: length }),
        exit: { label: t("Back to Learn"), path: "/learn" },
        headline: t("What would you play?"),
        brief: [task],
        judge: (line) => connection.request("judge_lesson", { lesson: name, position, line }),
        onward: position + 1 < length ? t("Next position") : next ? t("Next lesson") : t("Done"),
      },
      signal,
    );
  }
  navigate(next ? lessonPath(next) : "/learn");
}

/** @param {LessonName} name @param {Lesson} lesson @param {() => void} begin */
function introduction(name, { draw, wins_with, wins_without }, begin) {
  const { title, idea, habit, instead } = LESSONS[name];
  const evidence = h(
    "figure",
    { class: "evidence" },
    h("figcaption", {}, t("Games that the engine won in draw {cards}, on the same deals:", { cards: draw })),
    bar(instead, wins_without),
    bar(habit, wins_with),
  );
  const sheet = page(title, h("p", {}, idea), evidence, actions(button(t("Try it"), begin, { kind: "primary" })));
  sheet.classList.add("narrow");
  return sheet;
}

/** @param {string} label @param {number} share */
function bar(label, share) {
  const row = h("p", {}, h("span", {}, label), " ", h("b", {}, percent(share)));
  row.style.setProperty("--share", `${100 * share}%`);
  return row;
}
