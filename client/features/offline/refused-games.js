// The offline games that the server would not take. They stay in this browser until the player deletes them.

/** @import { ShelvedGame } from "../../game/offline/shelf.js" */
import { shelf, uploads } from "../../browser/offline.js";
import { dealName, rulesName } from "../../game/words.js";
import { t } from "../../locales/text.js";
import { actions, button, dotted } from "../../ui/controls.js";
import { ask } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { download } from "../../ui/download.js";
import { ago } from "../../ui/summaries.js";

/** Their list, for the top of My games. @param {() => unknown} onSaved A game has been accepted after all. */
export function refusedGames(onSaved) {
  const list = h("div");
  const draw = () => list.replaceChildren(...shelf.refused().map(entry));

  /** @param {ShelvedGame} game */
  function entry(game) {
    const { deal, rules, playedAt } = game;
    const { sent, refusal } = shelf.receipt(deal);
    const sendAgain = async () => {
      shelf.note({ deal, sent });
      await uploads.sendUnsent();
      draw();
      if (!shelf.receipt(deal).refusal) onSaved();
    };
    const remove = async () => {
      const warning = t("The moves that the server does not have will be lost.");
      if (await ask(t("Delete this offline game?"), warning, { yes: t("Delete") })) shelf.discard(deal);
      draw();
    };
    return h(
      "section",
      { class: "inset", "aria-label": dealName(deal) },
      h("strong", {}, t("The server did not accept this offline game.")),
      h("p", {}, refusal),
      h("p", { class: "note" }, dotted(dealName(deal), rulesName(rules), ago(playedAt))),
      actions(
        button(t("Try again"), sendAgain),
        button(t("Download"), () => download(`klondike-${deal}.jsonl`, gameLog(game))),
        button(t("Delete"), remove, { kind: "quiet" }),
      ),
    );
  }

  draw();
  return list;
}

/** In the format of an exported game, which docs/formats.md describes. @param {ShelvedGame} game */
function gameLog({ cards, rules, acts }) {
  const header = { format: "klondike-game", version: 1, cards: cards.match(/../g), rules };
  return [header, ...acts.map(({ ms, action }) => ({ ms, action }))]
    .map((line) => `${JSON.stringify(line)}\n`)
    .join("");
}
