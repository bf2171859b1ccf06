// What stands before a game that may not be seen yet, or that it would cost the visitor something to see.

import { boardPath, dealPath, ghostPath } from "../../browser/links.js";
import { dealName, rulesName } from "../../game/words.js";
import { fromServer } from "../../locales/from-server.js";
/** @import { GameInfo } from "../../net/messages.js" */
import { t } from "../../locales/text.js";
import { actions, button, dotted, linkButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { page } from "../../ui/page.js";
import { playerName } from "../../ui/players/names.js";
import { highPoint } from "../../ui/summaries.js";
import { contestOf, plainSummary } from "./played-for.js";

const FIRST_COST = t(
  "Seeing someone else's game shows you the deal. That costs your first attempt on it: you will stay off its board of first attempts, and your best result will be marked as assisted.",
);

const LATER_COST = t(
  "This shows cards from someone else's game, so your later results on this deal count as assisted.",
);

/** What it would cost to see these games of one deal, if anything. @param {GameInfo[]} infos */
export function costOf(...infos) {
  if (infos.some((info) => info.costs_first_attempt)) return FIRST_COST;
  return infos.some((info) => info.marks_assisted) ? LATER_COST : null;
}

/** @param {GameInfo} info @param {number} attempt @param {() => void} enter */
export function gate(info, attempt, enter) {
  const { game, deal, rules, player, results, closed, practice, imported } = info;
  const result = practice || imported ? undefined : results.find((each) => each.attempt === attempt);
  const figures = result && (contestOf(info, attempt) ? plainSummary : highPoint)(result);
  const sheet = page(
    closed ? t("Not open yet") : info.costs_first_attempt ? t("Play it first?") : t("Play it again first?"),
    h(
      "p",
      { class: "inset" },
      h("strong", {}, dotted(playerName(player), figures)),
      h("span", { class: "note" }, dotted(deal ? dealName(deal) : t("Secret deal"), rulesName(rules))),
    ),
    h("p", {}, closed ? fromServer(closed) : costOf(info)),
    // Today's daily deal can be played while its games are closed. A contest's deal cannot, and has no board yet.
    !deal || (closed && !deal.startsWith("daily-"))
      ? actions(linkButton(t("Back to the table"), "/", { kind: "primary" }))
      : actions(
          closed
            ? linkButton(t("Leaderboard"), boardPath(deal, rules))
            : button(t("Watch anyway"), enter, { icon: "eye" }),
          linkButton(t("Play this deal"), result ? ghostPath(deal, rules, game, attempt) : dealPath(deal, rules), {
            kind: "primary",
          }),
        ),
  );
  sheet.classList.add("narrow");
  return sheet;
}
