// Retry: the slips and mistakes of one review in turn, or the queue in which a player's mistakes come back.

/** @import { Place, Retry } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */

import { navigate } from "../../browser/address.js";
import { retryPath, reviewPath } from "../../browser/links.js";
import { connection } from "../../browser/server.js";
import { percent, targetName } from "../../game/words.js";
import { rich, t, tn } from "../../locales/text.js";
import { linkButton } from "../../ui/controls.js";
import { emptyState, page, setTitle } from "../../ui/page.js";
import { cardSign } from "../replay/steps.js";
import { playExercise } from "./exercise.js";

/** `/game/ID/retry` and `/mistakes`. @param {Screen} screen */
export const show = (screen) => (screen.params.game ? fromReview(screen) : fromQueue(screen));

/** @param {Screen} screen */
async function fromReview({ main, params: { game }, query, signal }) {
  const place = { game, attempt: Number(query.get("attempt")) || 1, version: Number(query.get("at")) || 0 };
  const retry = await connection.request("retry", place);
  const at = retry.versions.indexOf(place.version);
  const next = retry.versions[at + 1];
  const exit = { label: t("Back to the review"), path: `${reviewPath(game, place.attempt)}&at=${place.version}` };
  const setting = { title: t("Retry"), count: countOf(at, retry.versions), exit };
  setTitle(setting.title);
  const onward = next ? t("Next mistake") : exit.label;
  await playExercise(main, { ...taskOf(place, retry, false), ...setting, onward }, signal);
  navigate(next ? retryPath(game, place.attempt, next) : exit.path, { replace: true });
}

/** @param {Screen} screen */
async function fromQueue({ main, signal }) {
  const { due } = await connection.request("mistakes", {});
  const [title, exit] = [t("My mistakes"), { label: t("Back to Learn"), path: "/learn" }];
  setTitle(title);
  for (const [at, place] of due.entries()) {
    const task = taskOf(place, await connection.request("retry", place), true);
    const onward = due[at + 1] ? t("Next mistake") : t("Done");
    await playExercise(main, { ...task, title, count: countOf(at, due), exit, onward }, signal);
  }
  const left = await connection.request("mistakes", {});
  const count = left.due.length + left.resting;
  const words = count
    ? tn(
        "{count} mistake will come back until you get it right.",
        "{count} mistakes will come back until you get them right.",
        count,
      )
    : t("No mistake is waiting. Those from your next games will come here.");
  const sheet = page(title, emptyState(words, linkButton(exit.label, exit.path, { kind: "primary" })));
  sheet.classList.add("narrow");
  main.replaceChildren(sheet);
}

/** @param {number} at @param {unknown[]} all */
const countOf = (at, all) => t("{number} of {count}", { number: at + 1, count: all.length });

/** @param {Place} place @param {Retry} retry @param {boolean} from_memory */
function taskOf(place, { exercise, loss }, from_memory) {
  return {
    exercise,
    headline: t("Find a better move"),
    brief: whatWasPlayed(exercise.played, percent(loss)),
    marksPlayed: true,
    judge: (/** @type {Retry["exercise"]["played"]} */ line) =>
      connection.request("judge_retry", { ...place, line, from_memory }),
  };
}

/** @param {Retry["exercise"]["played"]} played @param {string} percent */
function whatWasPlayed([{ card, to }, ...more], percent) {
  if (more.length) return [t("You used Auto-Move here, and were {percent} less likely to win.", { percent })];
  if (!card || !to) return [t("You turned the stock here, and were {percent} less likely to win.", { percent })];
  const move = { card: cardSign(card), pile: targetName(to), percent };
  return rich("You played {card} to {pile}, and were {percent} less likely to win.", move);
}
