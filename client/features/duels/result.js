// A duel that is over: who won and why, the rating, and both games.

import { connection } from "../../browser/server.js";
import { settings } from "../../browser/settings.js";
import { drawName, signed } from "../../game/words.js";
import { rich, t } from "../../locales/text.js";
/** @import { DuelView } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */
/** @import { Feed } from "../contest/feed.js" */
import { unlessBarred } from "../../ui/barred.js";
import { actions, dotted, linkButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { page } from "../../ui/page.js";
import { ago } from "../../ui/summaries.js";
import { announce } from "../../ui/toast.js";
import { progressChart } from "../contest/progress-chart.js";
import { noteEnded } from "../contest/running.js";
import { isMe } from "../contest/words.js";
import { ladderPath, newDuelPath } from "./paths.js";
import { bothGames } from "./replays.js";
import { headline, isClosed, nameOf, ownRating, PROVISIONAL, ratingChange, ratingText, reason } from "./words.js";

/** Onlookers get this page too. @param {Feed<DuelView>} feed @param {Screen} screen */
export async function duelResult({ view: duel }, { main, signal }) {
  const own = isMe(duel.own);
  noteEnded(duel.game);
  const games = duel.void_by ? null : bothGames(duel, signal);
  const onwards = actions(
    unlessBarred(linkButton(own ? t("Next opponent") : t("Start a duel"), newDuelPath(duel.draw), { kind: "primary" })),
    own && games?.review,
    linkButton(t("Ladder"), ladderPath(duel.draw), { icon: "ladder" }),
  );
  const charted = games && settings.showTime && !isClosed(duel);
  const sheet = page(headline(duel), games?.element, charted && chartOf(duel), notes(duel));
  const verdict = h(
    "div",
    { class: "duel-verdict", "data-outcome": duel.outcome },
    icon(duel.outcome === "won" || (!own && duel.outcome === "lost") ? "trophy" : "flag"),
    h("div", {}, sheet.querySelector("h1"), h("p", {}, reason(duel))),
  );
  sheet.prepend(h("div", { class: "duel-summary" }, verdict, rating(duel), onwards));
  sheet.classList.add("wide", "duel-page");
  main.replaceChildren(sheet);
  announce(`${headline(duel)} · ${reason(duel)}`);
  await games?.open();
}

/** @param {DuelView} duel */
function rating(duel) {
  const { before, provisional } = duel.rating;
  const figure = h("span", {}, h("b", {}, ratingText(ownRating(duel))), " ", ratingChange(duel));
  const label = provisional ? t("Provisional rating") : t("Rating");
  const note = unrated(duel) ?? t("It was {rating}.", { rating: signed(before) });
  return h("p", { class: "duel-rating" }, h("small", {}, label), figure, h("small", {}, note));
}

/** Why the rating stayed as it was, if that needs saying. @param {DuelView} duel */
function unrated({ rated, own, outcome }) {
  if (outcome === "void") return t("A void duel is not rated.");
  if (!rated) return t("Not rated: the duel began before signing in.");
  return own.program && outcome !== "lost" ? t("Not rated: the game was played at a program's pace.") : null;
}

/** @param {DuelView} duel */
function chartOf({ own, opponent }) {
  const longest = Math.max(own.elapsed_ms, opponent.elapsed_ms);
  const lines = [own, opponent].map((side) => ({
    name: isMe(side) ? t("You") : h("bdi", {}, nameOf(side)),
    points: [0, ...side.home_at].map((ms, cards) => [ms, cards]),
  }));
  return h("section", {}, h("h2", {}, t("How it went")), progressChart(lines, longest));
}

/** @param {DuelView} duel */
function notes(duel) {
  const account = h("a", { href: "/account" }, t("Add a password"));
  const guest = isMe(duel.own) && !connection.player?.account;
  return [
    h("p", { class: "note" }, dotted(drawName(duel.draw), ago(Number(duel.ended_at)))),
    (duel.rating.provisional || duel.opponent.provisional) && h("p", { class: "note" }, PROVISIONAL),
    guest &&
      h("p", { class: "note" }, rich("Your rating lives in this browser. {link} to keep it safe.", { link: account })),
  ];
}
