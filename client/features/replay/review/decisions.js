// A review's marks on the player's decisions, and the row under the timeline that goes through the poor ones.

import { navigate } from "../../../browser/address.js";
import { retryPath } from "../../../browser/links.js";
import { pilesOf } from "../../../game/piles.js";
import { percent, targetName } from "../../../game/words.js";
import { cardName } from "../../../locales/cards.js";
/** @import { Decision, ReplayStep } from "../../../net/messages.js" */
/** @import { Playback } from "../playback.js" */
import { fromServer } from "../../../locales/from-server.js";
import { rich, sentences, t } from "../../../locales/text.js";
import { button } from "../../../ui/controls.js";
import { h } from "../../../ui/dom.js";
import { announce } from "../../../ui/toast.js";
import { cardSign, moveNumber, spoken } from "../steps.js";
import { faults, MARKS } from "./marks.js";
import { KINDS, withSigns } from "./why.js";

/** A mark's shape. @param {Decision["mark"]} mark */
export const markSign = (mark) => h("span", { class: "mark", "data-mark": mark });

/** A mark's shape and its name. @param {Decision["mark"]} mark */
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

/** The current step's mark and its reason, as text for a screen reader. @param {Playback} playback */
export function spokenDecision(playback) {
  const decision = playback.decisionAt(playback.index);
  if (!decision) return "";
  const { why, mark } = decision;
  const reason = why ? [why.cost, why.keeps].map(fromServer) : [];
  return sentences(comment(decision, playback.steps, cardName, MARKS[mark].name).join(""), ...reason);
}

/** The row shows once a review has found a slip or a mistake. @param {Playback} playback */
export function decisionRow(playback) {
  const decisions = () => playback.judgement?.decisions ?? [];
  /** The place of the next slip or mistake. After the last comes the first again. */
  const nextFault = () => {
    const places = [...playback.steps.keys()].filter((at) => playback.decisionAt(at)?.why);
    return places.find((at) => at > playback.index) ?? places[0];
  };
  const goToNext = () => {
    const [{ steps }, next] = [playback, nextFault()];
    playback.seek(next);
    // A long reason needs the page scrolled a little. A short one gives that room back to the table.
    row.closest(".viewer")?.scrollIntoView({ block: "start" });
    reason.scrollIntoView({ block: "nearest" });
    announce(
      `${t("Move {number}: {move}", { number: String(moveNumber(steps, next)), move: spoken(steps, next) })}. ${spokenDecision(playback)}`,
    );
  };
  /** It begins with the slip or mistake that is showing, or else with the first. */
  const startRetry = () => {
    const { game, attempt } = playback.step.view;
    const { version } =
      [playback.decisionAt(playback.index), ...decisions()].find((each) => each?.why) ?? decisions()[0];
    navigate(retryPath(game, attempt, version));
  };
  const retry = button(t("Retry"), startRetry, { kind: "primary" });
  const [text, reason, next] = [h("p"), h("p", { class: "why" }), button("", goToNext)];
  // After a click, Space belongs to the playback again.
  next.addEventListener("click", ({ detail }) => detail && next.blur());
  const row = h("div", { class: "decision", role: "group", "aria-label": t("Decisions") }, text, retry, next, reason);
  playback.on("change", () => {
    row.hidden = !faults(decisions());
    if (row.hidden) return;
    const decision = playback.decisionAt(playback.index);
    const why = decision?.why;
    next.textContent = playback.decisionAt(nextFault() ?? 0)?.mark === "slip" ? t("Next slip") : t("Next mistake");
    // A review may open just before the losing move, where praise for the last move would seem to be for that one.
    const beforeLoss = playback.steps[playback.index + 1]?.view.version === playback.judgement?.losing;
    if (decision && (why || !beforeLoss))
      text.replaceChildren(...comment(decision, playback.steps, cardSign, markLabel(decision.mark)));
    else text.replaceChildren(t("{faults} in this game.", { faults: faults(decisions()) }));
    const kind = why && why.kind !== "unclear" ? [h("strong", {}, KINDS[why.kind]), " "] : [];
    reason.replaceChildren(...kind, ...(why ? withSigns(why.cost, why.keeps) : []));
  });
  return row;
}
