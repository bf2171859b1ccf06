/** @import { Requests, Rules, SavedGame, View } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */

import { keepInAddress } from "../../browser/address.js";
import { boardPath, dealPath, replayPath, reviewPath } from "../../browser/links.js";
import { uploads } from "../../browser/offline.js";
import { connection } from "../../browser/server.js";
import { dealTyped } from "../../browser/typed-deal.js";
import { hasEnded, isOfflineDeal } from "../../game/views.js";
import { cardCount, dealName, duration, moveCount, pointCount, rulesName, signed } from "../../game/words.js";
import { t, tc, tn } from "../../locales/text.js";
import { actions, disclosure, dotted, field, iconLink, linkButton, picker, tabs, tag } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { ifWide } from "../../ui/lists/data-table.js";
import { Listing } from "../../ui/lists/listing.js";
import { keepScroll } from "../../ui/lists/scroll.js";
import { emptyState, page } from "../../ui/page.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { ago, programTag, statusTag } from "../../ui/summaries.js";
import { refusedGames } from "../offline/refused-games.js";
import { contestLink, contestOf, outcomeTag, pathOf } from "../replay/played-for.js";
import { thumbnail } from "./thumbnail.js";

stylesheet("/features/history/history.css");

const STATUSES = {
  "": t("All"),
  unfinished: t("Unfinished"),
  finished: tc("which games", "Finished"),
  won: tc("which games", "Won"),
};

/** @param {Rules} rules */
const keyOf = ({ draw, scoring, passes }) => [draw, scoring, passes].filter(Boolean).join("-");

/** `/games`. @param {Screen} screen */
export async function show(screen) {
  const { main, query } = screen;
  await uploads.sendUnsent();
  const { options } = await connection.request("stats", {});
  const played = options.map(({ rules }) => rules);
  const usual = played.length === 1 ? keyOf(played[0]) : null;
  const filter = {
    status: query.get("status") ?? "",
    options: query.get("options") ?? "",
    deal: query.get("deal") ?? "",
  };
  const listing = new Listing("list_games", (pages) => {
    const games = pages.flatMap((each) => each.games);
    if (games.length)
      return h(
        "ul",
        { class: "saved-games" },
        games.map((saved) => savedGame(saved, usual)),
      );
    if (Object.values(filter).some(Boolean)) return emptyState(t("None of your games is like that."));
    return emptyState(
      t("Your games will be here, to resume, replay or play again."),
      linkButton(t("Play"), "/", { kind: "primary" }),
    );
  });
  /** @param {Partial<typeof filter>} change */
  const narrow = async (change) => {
    keepInAddress(Object.assign(filter, change));
    const rules = played.find((rules) => keyOf(rules) === filter.options);
    const typed = filter.deal;
    const deal = typed && (await dealTyped(typed).catch((/** @type {Error} */ error) => error));
    if (typed !== filter.deal) return;
    if (deal instanceof Error) return listing.say(deal.message);
    const status = /** @type {Requests["list_games"]["status"]} */ (filter.status || null);
    return listing.load({ status, deal: deal || null, rules, ever: true, begun: true });
  };
  const onchange = () => narrow({ deal: deal.value.trim() });
  /** @type {HTMLInputElement} */
  const deal = h("input", { type: "search", value: filter.deal, placeholder: t("Any"), maxlength: 200, onchange });
  deal.addEventListener("input", () => deal.value || onchange());
  const statuses = tabs(tc("filter", "Show"), STATUSES, filter.status, (status) => narrow({ status }));
  statuses.querySelector("legend")?.classList.add("unseen");
  const rulesNames = [["", t("Any")], ...played.map((rules) => [keyOf(rules), rulesName(rules)])];
  const rulesPicker = picker(t("Options"), rulesNames, filter.options, (options) => narrow({ options }));
  const search = disclosure(t("Search"), h("div", { class: "filters" }, rulesPicker, field(t("Deal"), deal)));
  search.open = Boolean(filter.options || filter.deal);
  await narrow({});
  const refused = refusedGames(() => narrow({}));
  main.append(page(t("My games"), refused, statuses, search, listing.element));
  keepScroll(screen);
}

/** The figures of an attempt's high point, which are those on its leaderboard. @param {View["high"]} high @param {SavedGame} saved @param {number} attempt */
function figuresOf({ foundation_cards: cards, elapsed_ms, moves, score }, saved, attempt) {
  if (!cards) return dotted(cardCount(0));
  const points =
    saved.rules.scoring === "standard"
      ? pointCount(score)
      : tn("{score} standard point", "{score} standard points", Math.abs(score), { score: signed(score) });
  const reach = cards === 52 ? (contestOf(saved, attempt) ? t("All cards home") : t("Won")) : cardCount(cards);
  return [...dotted(reach, duration(elapsed_ms), moveCount(moves)), ifWide("span", ` · ${points}`)];
}

/** The latest attempt, and the best if that was an earlier one. @param {SavedGame} saved */
function attemptLines(saved) {
  const { game, attempt, moves, high, best } = saved;
  const latest =
    (moves > 0 || !best) &&
    h("p", {}, best && attempt > 1 && `${t("Attempt {attempt}", { attempt })} · `, figuresOf(high, saved, attempt));
  if (!best || best.attempt === attempt) return [latest];
  const earlier = h("a", { href: replayPath(game, best.attempt) }, t("Attempt {attempt}", { attempt: best.attempt }));
  return [latest, h("p", {}, earlier, " · ", figuresOf(best, saved, best.attempt))];
}

/** @param {SavedGame} saved @param {string | null} usual The key of the only options that the player uses, which go unsaid. */
function savedGame(saved, usual) {
  const { game, deal, rules, attempt, moves, best, wins, played_for, closed } = saved;
  const contest = contestOf(saved, attempt);
  const replay = `/game/${game}/replay`;
  // An attempt that has only been dealt is nothing to resume, and says nothing of the game.
  const status = moves || !best ? saved.status : "restarted";
  const ended = status === "restarted" || hasEnded(saved);
  // Until its race or tournament is over, a game can be neither looked back at nor dealt again.
  const results = played_for && (closed || saved.contest) && pathOf(played_for);
  return h(
    "li",
    {},
    h(
      "a",
      { href: ended ? results || replay : `/game/${game}`, tabindex: -1, "aria-hidden": "true" },
      thumbnail(saved.board),
    ),
    h(
      "div",
      { class: "game-details" },
      h(
        "div",
        {},
        h("h2", {}, dealName(deal)),
        wins > 0 && tag(wins > 1 ? tn("Won {count} time", "Won {count} times", wins) : t("Won"), "won"),
        contest ? outcomeTag(contest, status) : !(wins && ended) && statusTag(status),
        best?.program && programTag(),
        best?.won && best.hints > 0 && tag(t("With hints")),
        saved.offline && tag(t("Offline")),
        !saved.counts && tag(t("Unranked")),
      ),
      played_for && h("p", {}, contestLink(played_for), !contest && [" ", outcomeTag(played_for, "resigned")]),
      attemptLines(saved),
      h("p", { class: "note" }, dotted(keyOf(rules) !== usual && rulesName(rules), ago(saved.played_at))),
    ),
    actions(
      !ended && linkButton(t("Resume"), `/game/${game}`, { kind: "primary" }),
      ended && (results ? linkButton(t("Result"), results) : linkButton(t("Play again"), dealPath(deal, rules))),
      !closed && (moves > 0 || attempt > 1) && iconLink(t("Replay"), "history", replay),
      ended && !closed && moves > 0 && iconLink(t("Review"), "review", reviewPath(game, attempt)),
      !saved.contest && !closed && !isOfflineDeal(deal) && iconLink(t("Leaderboard"), "trophy", boardPath(deal, rules)),
    ),
  );
}
