// The coach's sections of Learn.

import { connection } from "../../browser/server.js";
import { t, tn } from "../../locales/text.js";
import { linkButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { section } from "../../ui/entries.js";
import { icon } from "../../ui/icons.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { LESSON_NAMES, LESSONS, lessonPath } from "./lessons.js";

stylesheet("/features/coach/coach.css");

export async function mistakes() {
  const { due, resting } = await connection.request("mistakes", {});
  const note = (/** @type {string} */ text) => h("p", { class: "note" }, text);
  if (!due.length) {
    const later = tn("{count} comes back within the hour.", "{count} come back within the hour.", resting);
    return resting > 0 && section(t("My mistakes"), null, note(later));
  }
  const label = tn("Retry {count} mistake", "Retry {count} mistakes", due.length);
  const retry = linkButton(label, "/mistakes", { icon: "restart" });
  return section(t("My mistakes"), null, retry, note(t("Later results on those deals count as assisted.")));
}

export async function lessons() {
  const { done } = await connection.request("lessons", {});
  const rows = LESSON_NAMES.map((name, at) => {
    const isDone = done.includes(name);
    const badge = isDone ? h("span", { role: "img", "aria-label": t("Done") }, icon("check")) : h("span", {}, at + 1);
    return h("li", { class: isDone && "done" }, h("a", { href: lessonPath(name) }, badge, " ", LESSONS[name].title));
  });
  return section(t("Lessons"), null, h("ol", { class: "lesson-list" }, rows));
}
