// What stands before a game that may not be seen yet, or that would cost the visitor their first attempt.

/** @import { GameInfo } from "../protocol.js" */
import { dotted } from "../history/parts.js";
import { summary } from "../history/words.js";
import { boardPath, dealPath, ghostPath } from "../links.js";
import { actions, button, linkButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { playerName } from "../ui/names.js";
import { page } from "../ui/page.js";
import { dealName, rulesName } from "../words.js";

export const COST =
  "Seeing someone else's game shows you the deal. That costs your first attempt on it: you will stay off its board of first attempts, and your best result will be marked as assisted.";

/** @param {GameInfo} info @param {number} attempt @param {() => void} enter */
export function gate({ game, deal, rules, player, results, closed, practice, imported }, attempt, enter) {
  const result = practice || imported ? undefined : results.find((each) => each.attempt === attempt);
  const play = result ? ghostPath(deal, rules, game, attempt) : dealPath(deal, rules);
  const sheet = page(
    closed ? "Not open yet" : "Play it first?",
    h(
      "p",
      { class: "inset" },
      h("strong", {}, dotted(playerName(player), result && summary(result))),
      h("span", { class: "note" }, dotted(dealName(deal), rulesName(rules))),
    ),
    h("p", {}, closed ?? COST),
    actions(
      closed ? linkButton("Leaderboard", boardPath(deal, rules)) : button("Watch anyway", enter, { icon: "eye" }),
      linkButton("Play this deal", play, { kind: "primary" }),
    ),
  );
  sheet.classList.add("narrow");
  return sheet;
}
