// A review in plain words. It says no more than the solver proved.

import { targetName } from "../../../game/words.js";
import { theCard } from "../../../locales/cards.js";
/** @import { Action, ReplayStep, Review } from "../../../net/messages.js" */
import { sentences, t, tc, tn } from "../../../locales/text.js";
import { faults } from "./marks.js";

const BLAME = {
  mistake: t("That was a mistake, not bad luck."),
  slip: t("That was a slip, and an unlucky one: another move was only a little better."),
  bad_luck: t("That was bad luck, not a mistake."),
};

/** @param {ReplayStep} step @param {string} start */
function wonUntil({ action, view }, start) {
  if (action?.card && action.to) {
    const move = { start, card: theCard(action.card), pile: targetName(action.to) };
    return t("The {start} could be won until you moved the {card} to {pile}.", move);
  }
  if (action?.do === "auto_move") return t("The {start} could be won until you used Auto-Move.", { start });
  if (action?.do !== "draw") return t("The {start} could be won until you redid a move.", { start });
  if (view.board?.waste.length) return t("The {start} could be won until you drew from the stock.", { start });
  return t("The {start} could be won until you recycled the waste.", { start });
}

/** @param {Action} action */
const remedy = ({ card, to }) =>
  card && to
    ? t("The {card} to {pile} would have led to a win.", { card: theCard(card), pile: targetName(to) })
    : t("Turning the stock would have led to a win.");

/** @param {Review} review @param {ReplayStep[]} steps The attempt's. @returns {{headline: string, story: string}} */
export function findings(review, steps) {
  const { deal_verdict, final_verdict, losing_version, losing_move_was, timeline, retry_line } = review;
  const stepAt = (/** @type {number} */ version) => steps.find(({ view }) => view.version === version) ?? steps[0];
  const start = steps[0].view.practice ? tc("as {start}", "starting position") : tc("as {start}", "deal");
  const risks = faults(review.decisions);
  if (review.guarded) {
    return {
      headline: t("Your decisions"),
      story: risks ? t("{faults} in this game.", { faults: risks }) : t("No slip or mistake was found."),
    };
  }
  if (steps.at(-1)?.view.status === "won") {
    if (risks)
      return {
        headline: t("All cards home, with room to improve"),
        story: t("No move lost the game, but {risks} lowered your chance.", { risks }),
      };
    return {
      headline: t("Nothing went wrong"),
      story: t("All the cards went home, so no move of your final line lost the game."),
    };
  }
  if (deal_verdict === "unwinnable")
    return {
      headline: t("This {start} could not be won", { start }),
      story: t("With these options no line of play wins it. No move of yours was to blame."),
    };
  if (losing_version) {
    const step = stepAt(losing_version);
    const story = sentences(wonUntil(step, start), remedy(retry_line[0]));
    const slipped = review.decisions.some(({ version, mark }) => version === losing_version && mark === "slip");
    const blame = slipped ? "slip" : losing_move_was;
    return {
      headline: t("Move {number} lost the game", { number: step.view.moves }),
      story: sentences(blame && BLAME[blame], story),
    };
  }
  if (final_verdict === "winnable") {
    const story = tn(
      "No move lost it. When the attempt ended, a win was {count} move away.",
      "No move lost it. When the attempt ended, a win was {count} moves away.",
      retry_line.length,
    );
    return { headline: t("You could still have won"), story };
  }
  const [safe] = timeline.findLast(([, verdict]) => verdict === "winnable") ?? [];
  const [lost] = timeline.find(([, verdict]) => verdict === "unwinnable") ?? [];
  const moves = safe && stepAt(safe).view.moves;
  const winnable = moves
    ? t("The {start} could be won, and still could after move {number}.", { start, number: moves })
    : t("The {start} could be won.", { start });
  const story = [
    safe ? winnable : t("It ran out of time to decide whether the {start} could be won.", { start }),
    lost
      ? t("By move {number} it was lost.", { number: stepAt(lost).view.moves })
      : t("It could not decide the last position."),
  ];
  return {
    headline: safe && lost ? t("The losing move was not found") : t("The solver could not tell"),
    story: sentences(...story),
  };
}
