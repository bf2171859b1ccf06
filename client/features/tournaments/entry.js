// One player's rounds, with their replays once the tournament is over.

/** @import { RoundResult, TableEntry, TournamentView } from "../../net/messages.js" */
import { profilePath, replayPath } from "../../browser/links.js";
import { duration } from "../../game/words.js";
import { numeral, t } from "../../locales/text.js";
import { actions, button, dotted, iconLink, linkButton } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { dataTable } from "../../ui/lists/data-table.js";
import { plainName } from "../../ui/players/names.js";
import { mayRemove, removePlayer } from "./organising.js";
import { roundNumbers } from "./rounds.js";
import { resultText, roundName } from "./words.js";

/** @param {TournamentView} tournament @param {TableEntry} entry @param {() => void} refresh */
export function openEntry(tournament, entry, refresh) {
  const result = (/** @type {number} */ number) => entry.rounds.find(({ round }) => round === number);
  const rows = roundNumbers(tournament).map((number) => row(number, result(number)));
  const headings = [h("th", { class: "subject" }, t("Round")), t("Cards"), t("Time"), h("td")];
  const remove = () => {
    dialog.close();
    removePlayer(tournament, entry.player, refresh);
  };
  const dialog = openDialog(
    plainName(entry.player),
    h("p", {}, dotted(entry.rank !== null && t("Rank {rank}", { rank: numeral(entry.rank) }), resultText(entry))),
    dataTable(t("Rounds"), headings, rows),
    entry.program && h("p", { class: "note" }, t("This play was marked as a program's, and has no rank.")),
    tournament.state === "running" && h("p", { class: "note" }, t("Replays open when the tournament ends.")),
    actions(
      mayRemove(tournament, entry.player) && button(t("Remove from the tournament"), remove, { kind: "danger" }),
      entry.player.name !== null && linkButton(t("Profile"), profilePath(entry.player.id), { icon: "person" }),
    ),
  );
  dialog.classList.add("entry");
  // The focus starts on the close button, since the first button may be the one that removes the player.
  /** @type {HTMLElement} */ (dialog.querySelector(".sheet > .icon-button")).focus();
}

/** @param {number} round @param {RoundResult | undefined} result */
function row(round, result) {
  const figures = result?.ended
    ? [numeral(result.foundation_cards), result.foundation_cards ? duration(result.elapsed_ms) : "–"].map((figure) =>
        h("td", {}, figure),
      )
    : h("td", { colspan: 2 }, result ? t("Playing") : t("Not played"));
  const replay = result?.game && iconLink(t("Replay of round {round}", { round }), "play", replayPath(result.game, 1));
  return h("tr", {}, h("td", { class: "subject" }, roundName(round)), figures, h("td", {}, replay));
}
