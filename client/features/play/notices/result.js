// The figures of an attempt that has ended.

/** @import { View } from "../../../net/messages.js" */
import { settings } from "../../../browser/settings.js";
import { duration, signed } from "../../../game/words.js";
import { sentences, t } from "../../../locales/text.js";
import { button, figures } from "../../../ui/controls.js";
import { h } from "../../../ui/dom.js";

/** The result, as an element and in words. If the player has hidden the score or the time, a button shows it. @param {View} view */
export function result(view) {
  const { status, high, moves } = view;
  const element = h("div", { class: "result", tabindex: -1 });
  if (!moves) {
    const words = t("No move was made, so there is no result.");
    element.append(h("p", {}, words));
    return { element, words };
  }
  const lead = status !== "won" && t("At best, {cards} of 52 cards home.", { cards: high.foundation_cards });
  const values = labelled(view, settings);
  const row = figures(values);
  element.append(...(lead ? [h("p", {}, lead)] : []), row);
  const { showScore, showTime } = settings;
  if (!(showScore && showTime)) {
    const label = showTime ? t("Show the score") : showScore ? t("Show the time") : t("Show the score and time");
    const reveal = () => {
      row.replaceWith(figures(labelled(view, { showScore: true, showTime: true })));
      revealing.remove();
      element.focus();
    };
    const revealing = element.appendChild(button(label, reveal, { kind: "quiet" }));
  }
  return { element, words: sentences(lead, ...Object.entries(values).map(([label, value]) => `${label} ${value}.`)) };
}

/** @param {View} view @param {{showScore: boolean, showTime: boolean}} shown */
const labelled = ({ score, elapsed_ms, moves }, { showScore, showTime }) => ({
  ...(showScore && { [t("Score")]: signed(score) }),
  ...(showTime && { [t("Time")]: duration(elapsed_ms) }),
  [t("Moves")]: moves,
});
