// A review's marks on the player's decisions, and the row under the timeline that goes through the poor ones.

import { pilesOf } from "../../../game/piles.js";
import { percent, targetName } from "../../../game/words.js";
import { cardName } from "../../../locales/cards.js";
/** @import { Decision, ReplayStep } from "../../../net/messages.js" */
/** @import { Playback } from "../playback.js" */
import { rich, t } from "../../../locales/text.js";
import { button } from "../../../ui/controls.js";
import { h } from "../../../ui/dom.js";
import { announce } from "../../../ui/toast.js";
import { cardSign, moveNumber, spoken } from "../steps.js";
import { faults, MARKS, marked } from "./marks.js";
import { practiceButton } from "./practice.js";

/** A mark's shape. @param {Decision["mark"]} mark */
export const markSign = (mark) => h("span", { class: "mark", "data-mark": mark });

/** Its shape and its name. @param {Decision["mark"]} mark */
export const markLabel = (mark) => h("span", { class: "mark-label" }, markSign(mark), MARKS[mark].name);

/**
 * What a decision cost, and what was better.
 * @template Name
 * @param {Decision} decision @param {ReplayStep[]} steps @param {(card: string) => Name} name
 * @param {Name} mark @returns {(Name | string)[]}
 */
function comment({ version, better, loss }, steps, name, mark) {
  if (!better) return rich("{mark}: no move was clearly better.", { mark });
  const cost = { mark, percent: percent(Math.max(0.01, loss)) };
  if (!better.card || !better.to) return rich("{mark}: {percent} less likely to win. Better: turn the stock.", cost);
  const { board } = steps[steps.findIndex(({ view }) => view.version === version) - 1].view;
  const { stock, waste, ...laidOut } = board ? pilesOf(board) : {};
  const atHand = [waste?.at(-1), ...Object.values(laidOut).flat()].includes(better.card);
  const move = { ...cost, card: name(better.card), pile: targetName(better.to) };
  return atHand
    ? rich("{mark}: {percent} less likely to win. Better: {card} to {pile}.", move)
    : rich("{mark}: {percent} less likely to win. Better: {card} from the stock to {pile}.", move);
}

/** The same for the ear, with the mark's name. @param {Playback} playback */
export function spokenDecision(playback) {
  const decision = playback.decisionAt(playback.index);
  return decision ? comment(decision, playback.steps, cardName, MARKS[decision.mark].name).join("") : "";
}

/** It shows once a review has found a slip or a mistake. @param {Playback} playback */
export function decisionRow(playback) {
  const decisions = () => playback.judgement?.decisions ?? [];
  const worst = () => (marked(decisions(), "mistake").length ? "mistake" : "slip");
  const goToNext = () => {
    const { steps, index } = playback;
    const places = [...steps.keys()].filter((at) => playback.decisionAt(at)?.mark === worst());
    const next = places.find((at) => at > index) ?? places[0];
    playback.seek(next);
    announce(
      `${t("Move {number}: {move}", { number: String(moveNumber(steps, next)), move: spoken(steps, next) })}. ${spokenDecision(playback)}`,
    );
  };
  const retry = practiceButton(t("Retry"), () => {
    const { game, attempt } = playback.step.view;
    return { game, attempt, version: playback.decisionAt(playback.index)?.before ?? 0 };
  });
  retry.title = t("Retry this move in a practice game");
  const [text, next] = [h("p"), button("", goToNext)];
  // After a click, Space belongs to the playback again.
  next.addEventListener("click", ({ detail }) => detail && next.blur());
  const row = h("div", { class: "decision", role: "group", "aria-label": t("Decisions") }, text, retry, next);
  playback.on("load", () => {
    row.hidden = !faults(decisions());
    next.textContent = worst() === "mistake" ? t("Next mistake") : t("Next slip");
  });
  playback.on("change", () => {
    const decision = playback.decisionAt(playback.index);
    retry.hidden = !decision?.better;
    if (decision) text.replaceChildren(...comment(decision, playback.steps, cardSign, markLabel(decision.mark)));
    else text.replaceChildren(t("{faults} in this game.", { faults: faults(decisions()) }));
  });
  return row;
}
