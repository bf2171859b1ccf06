// A duel that is over: who won and why, the rating, and both games.

import { connection } from "../../browser/server.js";
import { settings } from "../../browser/settings.js";
import { rich, t } from "../../locales/text.js";
import { linkButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { tableFoot } from "../../ui/explainer.js";
/** @import { DuelView } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */
/** @import { Feed } from "../contest/feed.js" */
import { unlessBarred } from "../../ui/players/barred.js";
import { playerName } from "../../ui/players/names.js";
import { announce } from "../../ui/toast.js";
import { rematch } from "../challenges/rematch.js";
import { outcomePage } from "../contest/outcome.js";
import { progressChart } from "../contest/progress-chart.js";
import { noteEnded } from "../contest/running.js";
import { isMe } from "../contest/words.js";
import { ladderPath, newDuelPath } from "./paths.js";
import { bothGames } from "./replays.js";
import { headline, isClosed, ownRating, ratingChange, ratingText, reason } from "./words.js";

/** Onlookers get this page too. @param {Feed<DuelView>} feed @param {Screen} screen */
export async function duelResult({ view: duel }, { main, signal }) {
  const own = isMe(duel.own);
  noteEnded(duel.game);
  const games = duel.void_by ? null : bothGames(duel, signal);
  const label = own ? t("Next opponent") : t("Start a duel");
  const again =
    own && duel.live && duel.opponent.player.name !== null ? rematch(duel, wasMeantToBeRated(duel), signal) : null;
  const next = unlessBarred(linkButton(label, newDuelPath(duel.draw), again ? {} : { kind: "primary" }));
  const outcome = {
    title: headline(duel),
    won: duel.outcome === "won" || (!own && duel.outcome === "lost"),
    details: [h("small", {}, reason(duel)), rating(duel), again?.line],
    step: again?.control ?? next,
    other: again && next,
  };
  const ladder = linkButton(t("Ladder"), ladderPath(duel.draw), { kind: "quiet", icon: "ladder" });
  const charted = games && settings.showTime && !isClosed(duel);
  const ways = tableFoot(own && games?.review, ladder);
  const sheet = outcomePage(outcome, ways, games?.element, charted && chartOf(duel), own && accountOffer());
  sheet.classList.add("wide", "duel-page");
  main.replaceChildren(sheet);
  announce(`${headline(duel)} · ${reason(duel)}`);
  await games?.open();
}

/** @param {DuelView} duel */
function rating(duel) {
  const figure = h("b", {}, ratingText(ownRating(duel)));
  return h(
    "p",
    { class: "duel-rating" },
    t("Rating"),
    " ",
    figure,
    " ",
    ratingChange(duel),
    h("small", {}, unrated(duel)),
  );
}

/** Why the rating stayed as it was, if that needs saying. @param {DuelView} duel */
function unrated(duel) {
  const { rated, live, own, opponent, outcome } = duel;
  if (outcome === "void") return t("A void duel is not rated.");
  if (!rated && isMismatched(duel)) return t("Not rated: the opponent's rating is still provisional.");
  if (!rated)
    return live ? t("This duel was not played for rating.") : t("Not rated: the duel began before signing in.");
  if (live && opponent.program && outcome === "lost") return t("Not rated: the opponent played at a program's pace.");
  return own.program && outcome !== "lost" ? t("Not rated: the game was played at a program's pace.") : null;
}

/** A provisional rating does not move a settled one. @param {DuelView} duel */
const isMismatched = ({ live, rating, opponent }) => live && !rating.provisional && opponent.provisional;

/** Null if it would have been unrated whatever the two had agreed. @param {DuelView} duel */
const wasMeantToBeRated = (duel) => (!duel.rated && (duel.void_by || isMismatched(duel)) ? null : duel.rated);

/** @param {DuelView} duel */
function chartOf({ own, opponent }) {
  const longest = Math.max(own.elapsed_ms, opponent.elapsed_ms);
  const lines = [own, opponent].map((side) => ({
    name: isMe(side) ? t("You") : playerName(side.player),
    points: [0, ...side.home_at].map((ms, cards) => [ms, cards]),
  }));
  return progressChart(lines, longest);
}

/** A guest has a rating to lose. */
function accountOffer() {
  const link = h("a", { href: "/account" }, t("Make an account"));
  const text = rich("{make_an_account} to keep your rating.", { make_an_account: link });
  return !connection.player?.account && h("p", { class: "note" }, text);
}
