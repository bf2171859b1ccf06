/** @import { TableEntry } from "../../net/messages.js" */
import { t } from "../../locales/text.js";
import { h } from "../../ui/dom.js";
import { playerLink } from "../../ui/players/names.js";
import { resultText } from "./words.js";

/** The first three of a tournament that is over. A player with no card home is left out. */
export class Podium {
  element = h("ol", { class: "podium", "aria-label": t("Podium"), hidden: true });
  #drawn = "";

  /** @param {TableEntry[]} entries The table's. */
  show(entries) {
    const best = entries.filter(({ rank, foundation_cards }) => rank && rank <= 3 && foundation_cards > 0);
    const drawn = JSON.stringify(best);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    this.element.replaceChildren(...best.map(step));
    this.element.hidden = !best.length;
  }
}

/** @param {TableEntry} entry */
const step = (entry) =>
  h(
    "li",
    { "data-medal": entry.rank },
    h("b", {}, playerLink(entry.player)),
    h("small", {}, resultText(entry)),
    h("span", { class: "step" }, entry.rank),
  );
