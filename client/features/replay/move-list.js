/** @import { Playback } from "./playback.js" */

import { duration } from "../../game/words.js";
import { t } from "../../locales/text.js";
import { tag } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { markLabel } from "./review/decisions.js";
import { moveNumber, written } from "./steps.js";

/** A playback's steps, each a button that goes there. The current one is the list's only tab stop. @param {Playback} playback */
export function moveList(playback) {
  const list = h("ol", { class: "move-list", "aria-label": t("Moves") });
  /** @type {HTMLElement[]} */
  let buttons = [];
  /** @type {HTMLElement | undefined} */
  let current;
  playback.on("load", () => {
    const { steps, losingIndex } = playback;
    buttons = steps.map(({ view, final }, index) => {
      const timed = view.version !== steps[index - 1]?.view.version;
      const decision = playback.decisionAt(index);
      return h(
        "button",
        { type: "button", class: !final && "aside", tabindex: -1, onclick: () => playback.seek(index) },
        h("small", {}, moveNumber(steps, index)),
        h("span", {}, written(steps, index)),
        decision && markLabel(decision.mark),
        index === losingIndex ? tag(t("Lost here"), "live") : timed && h("small", {}, duration(view.elapsed_ms)),
      );
    });
    list.replaceChildren(...buttons.map((button) => h("li", {}, button)));
  });
  playback.on("change", () => {
    const focused = current === document.activeElement;
    if (current) Object.assign(current, { tabIndex: -1, ariaCurrent: null });
    current = Object.assign(buttons[playback.index], { tabIndex: 0, ariaCurrent: "step" });
    if (focused) current.focus({ preventScroll: true });
    // Not scrollIntoView, which on a phone would also scroll the table away.
    const { offsetTop, offsetHeight } = current;
    const inView = offsetTop >= list.scrollTop && offsetTop + 2 * offsetHeight <= list.scrollTop + list.clientHeight;
    if (!inView) list.scrollTop = offsetTop + offsetHeight - list.clientHeight / 2;
  });
  return list;
}
