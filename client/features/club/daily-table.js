// The top of today's leaderboards, in each draw that somebody has played.

/** @import { Leaderboard } from "../../net/messages.js" */
import { connection } from "../../browser/server.js";
import { drawName, duration } from "../../game/words.js";
import { numeral, t } from "../../locales/text.js";
import { h } from "../../ui/dom.js";
import { dataTable, linkedRow, rankCell, rankHeading } from "../../ui/lists/data-table.js";
import { entriesOf } from "../../ui/lists/listing.js";
import { playerLink } from "../../ui/players/names.js";
import { localDay } from "../boards/today.js";
import { isMe } from "../contest/words.js";

const LINES = 5;

export const readDailyTables = () =>
  Promise.all(
    /** @type {const} */ ([1, 3]).map((draw) =>
      connection
        .request("leaderboard", { deal: `daily-${localDay()}`, rules: { draw }, programs: false })
        .catch(() => null),
    ),
  );

/** @param {(Leaderboard | null)[]} boards Null for one that could not be read, which must not close the club's page. */
export function dailyTables(boards) {
  const played = boards.flatMap((board) => (board?.total ? table(board) : []));
  return played.length || boards.includes(null) ? played : h("p", { class: "note" }, t("First place is free."));
}

/** @param {Leaderboard} board */
function table({ entries, own, rules }) {
  const rows = entriesOf([{ entries: entries.slice(0, LINES) }], own).map((entry) => {
    const row = linkedRow(
      rankCell(entry.rank, entry.won),
      h("td", { class: "subject" }, playerLink(entry.player)),
      h("td", {}, numeral(entry.foundation_cards)),
      h("td", {}, duration(entry.elapsed_ms)),
    );
    row.classList.toggle("own", isMe(entry));
    return row;
  });
  const draw = drawName(rules.draw);
  return dataTable(draw, [rankHeading(), h("th", { class: "subject" }, draw), t("Cards"), t("Time")], rows);
}
