/** @import { Rules } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */

import { addressOf } from "../../browser/address.js";
import { comparePath, dealPath, ghostPath, replayPath } from "../../browser/links.js";
import { connection } from "../../browser/server.js";
import { dealName } from "../../game/words.js";
import { sentences, t, tn } from "../../locales/text.js";
import { button, dotted, iconLink, linkButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { dataTable, linkedRow } from "../../ui/lists/data-table.js";
import { keepScroll } from "../../ui/lists/scroll.js";
import { page, withMasthead } from "../../ui/page.js";
import { copyLink } from "../../ui/share.js";
import { ago, summary } from "../../ui/summaries.js";
import { showRefusal } from "../../ui/toast.js";
import { ownAttempts } from "../history/attempts.js";
import { Board } from "./board.js";
import { FIRST_ATTEMPT } from "./first-attempt.js";

/** `/leaderboard/ID`. @param {Screen} screen */
export async function show(screen) {
  const { main, params, query } = screen;
  const { deal, known, first_attempt } = await connection.request("deal_info", { deal: params.deal });
  const play = linkButton(first_attempt === "spent" ? t("Play again") : t("Play this deal"), "", { kind: "primary" });
  const attempts = h("section");
  const board = new Board(deal, query, async (rules) => {
    play.href = addressOf(dealPath(deal, rules));
    const content = await attemptList(deal, rules).catch(showRefusal);
    if (content && rules === board.rules) attempts.replaceChildren(...content);
  });
  await board.open();
  const invite = button(t("Copy link"), () => copyLink(dealPath(deal, board.rules)), { icon: "link" });
  const note = sentences(known && t("A known deal: its cards are no secret."), FIRST_ATTEMPT[first_attempt]);
  main.append(withMasthead(page(dealName(deal), board.element, attempts), note, invite, play));
  keepScroll(screen);
}

/** @param {string} deal @param {Rules} rules */
async function attemptList(deal, rules) {
  const rows = (await ownAttempts(deal, rules)).map((result) => {
    const { game, attempt, hints, undos, pauses } = result;
    const notes = dotted(
      ago(result.ended_at),
      undos > 0 && tn("{count} undo", "{count} undos", undos),
      pauses > 0 && tn("{count} pause", "{count} pauses", pauses),
      hints > 0 && tn("{count} hint, so unranked", "{count} hints, so unranked", hints),
      result.program && t("too fast for a person, so marked as a program"),
    );
    return linkedRow(
      h(
        "td",
        { class: "subject" },
        h("a", { href: replayPath(game, attempt) }, summary(result)),
        h("small", {}, notes),
      ),
      h(
        "td",
        {},
        iconLink(t("Compare"), "chart", comparePath(result)),
        iconLink(t("Race this ghost"), "ghost", ghostPath(deal, rules, game, attempt)),
      ),
    );
  });
  return rows.length ? [h("h2", {}, t("Your attempts")), dataTable(t("Your attempts"), [], rows)] : [];
}
