// The figures of an attempt that has ended.

import { settings } from "../../../browser/settings.js";
import { cardsHome } from "../../../game/views.js";
import { cardCount, duration, moveCount, pointCount, SCORINGS, signed } from "../../../game/words.js";
/** @import { HighPoint, View } from "../../../net/messages.js" */
import { listText, sentences, t, tn } from "../../../locales/text.js";
import { button, figures } from "../../../ui/controls.js";
import { h } from "../../../ui/dom.js";

/** @typedef {{showScore: boolean, showTime: boolean}} Shown */

/**
 * The result, as an element and in words. A score or a time that the player has hidden waits to be asked for.
 * @param {View} view
 */
export function result(view) {
  const { lead, values, note } = resultText(view, settings);
  const element = h("div", { class: "result", tabindex: -1 });
  /** @param {ReturnType<typeof resultText>} text */
  const show = ({ lead, values, note }) =>
    element.replaceChildren(
      ...(lead ? [h("p", {}, lead)] : []),
      ...(view.moves ? [figures(values)] : []),
      ...(note ? [h("p", { class: "note" }, note)] : []),
    );
  show({ lead, values, note });
  const { showScore, showTime } = settings;
  if (view.moves && !(showScore && showTime)) {
    const label = showTime ? t("Show the score") : showScore ? t("Show the time") : t("Show the score and time");
    const reveal = () => {
      show(resultText(view, { showScore: true, showTime: true }));
      element.focus();
    };
    element.append(button(label, reveal, { kind: "quiet" }));
  }
  const spoken = Object.entries(values).map(([label, value]) => `${label} ${value}.`);
  return { element, words: sentences(lead, ...spoken, note) };
}

/**
 * A loss is told by its high point, since that is what the leaderboards show.
 * @param {View} view @param {Shown} shown
 * @returns {{lead?: string, values: Record<string, string | number>, note?: string | false}}
 */
function resultText(view, shown) {
  const { high, status, rules } = view;
  if (!view.moves) return { lead: t("No move was made, so there is no result."), values: {} };
  if (status === "won") {
    const differs = shown.showScore && view.score !== high.score;
    return {
      values: labelled(view, t("Score"), shown),
      note: differs && t("Leaderboards show the standard score: {score}.", { score: signed(high.score) }),
    };
  }
  const scoring = rules.scoring === "standard" ? "" : SCORINGS[rules.scoring];
  const [best, last] = [
    listed(high, "", shown),
    listed({ ...view, foundation_cards: view.board ? cardsHome(view.board) : 0 }, scoring, shown),
  ];
  return {
    lead: t("Your result is your high point: {cards} of 52 cards on the foundations.", {
      cards: high.foundation_cards,
    }),
    values: labelled(high, scoring ? t("Standard score") : t("Score"), shown),
    note: last !== best && t("The game ended at {figures}.", { figures: last }),
  };
}

/** @param {Pick<HighPoint, "score" | "elapsed_ms" | "moves">} point @param {string} label The score's. @param {Shown} shown */
const labelled = ({ score, elapsed_ms, moves }, label, { showScore, showTime }) => ({
  ...(showScore && { [label]: signed(score) }),
  ...(showTime && { [t("Time")]: duration(elapsed_ms) }),
  [t("Moves")]: moves,
});

/** @param {HighPoint} point @param {string} scoring @param {Shown} shown */
function listed({ foundation_cards, score, elapsed_ms, moves }, scoring, { showScore, showTime }) {
  const phrases = [
    cardCount(foundation_cards),
    showScore &&
      (scoring
        ? tn("{score} {scoring} point", "{score} {scoring} points", Math.abs(score), { score: signed(score), scoring })
        : pointCount(score)),
    showTime && duration(elapsed_ms),
    moveCount(moves),
  ];
  return listText(phrases.filter((phrase) => phrase !== false));
}
