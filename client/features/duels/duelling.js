// A duel that is running: the countdown, and then the player's table with the opponent's progress beside it.

/** @import { DuelView, View } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */
/** @import { Runner } from "../contest/rivals/progress.js" */
/** @import { Feed } from "./feed.js" */
import { every } from "../../browser/timers.js";
import { hasEnded } from "../../game/views.js";
import { drawName } from "../../game/words.js";
import { t, tn } from "../../locales/text.js";
import { h, setText } from "../../ui/dom.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { announce, toast } from "../../ui/toast.js";
import { playContest } from "../contest/contest-table.js";
import { countdownStage } from "../contest/countdown.js";
import { runnerIn } from "../contest/rivals/progress.js";
import { rivalsPanel } from "../contest/rivals/rivals.js";
import { noteRunning } from "../contest/running.js";
import { openGame } from "../play/dealing.js";
import { about, headline, isolatedName, kindOf, kindTag, nameOf, ownRating, ratingText } from "./words.js";

stylesheet("/features/duels/duel.css", "/features/duels/standings.css");

const BEAT_MS = 200;

/** @param {Feed} feed @param {Screen} screen */
export function countdown(feed, { main, signal }) {
  const { duel } = feed;
  const { opponent } = duel;
  noteRunning({ kind: "duel", id: duel.duel, game: duel.game });
  const title = (/** @type {number} */ seconds) => (seconds ? t("Duel in {seconds}", { seconds }) : t("Duel"));
  const versus = h(
    "p",
    { class: "versus" },
    h("small", {}, t("Your opponent")),
    h("b", {}, h("bdi", {}, nameOf(opponent))),
    h("span", {}, ratingText(opponent), " ", kindTag(opponent)),
  );
  const terms = h(
    "p",
    {},
    drawName(duel.draw),
    " · ",
    t("Most cards home wins. If both send all 52, the faster does."),
  );
  announce(`${nameOf(opponent)} · ${kindOf(opponent)} · ${ratingText(opponent)}`);
  main.replaceChildren(countdownStage(() => feed.startsAt, title, signal, versus, terms));
}

/** @param {Feed} feed @param {Screen} screen @param {() => void} done */
export async function duelling(feed, screen, done) {
  const { main, signal } = screen;
  const view = await openGame(feed.duel.game, signal);
  if (hasEnded(view)) return done();

  const rivals = rivalsPanel(main, 2, t("Duel"));
  const verdict = h("strong");
  const { session } = playContest(view, screen, {
    billing: { title: t("Duel"), givingUp: () => costOfGivingUp(feed, session.view) },
    endsAt: () => feed.startsAt + feed.limitMs,
    limitMs: feed.limitMs,
    verdict,
    onwards: t("See the result"),
    onEnded: () => feed.refresh(),
    done,
  });
  const note = h("p", { class: "duel-note" }, about(feed.duel.opponent));
  rivals.element.append(note);
  main.append(rivals.element);

  let finished = false;
  const render = () => {
    const opponent = opponentIn(feed);
    rivals.show([ownIn(feed.duel, session.view), opponent]);
    if (finished || opponent.status !== "won" || hasEnded(session.view)) return;
    finished = true;
    const name = isolatedName(feed.duel.opponent);
    const news = t("{name} has sent all the cards home, and wins. You can finish the deal, or give up.", { name });
    toast(news);
    setText(note, news);
  };
  render();
  session.on("change", render);
  feed.follow((duel) => setText(verdict, duel.outcome ? headline(duel) : "\u00a0"), signal);
  every(BEAT_MS, render, signal);
}

/** @param {DuelView} duel @param {View} view @returns {Runner} */
const ownIn = (duel, view) => ({
  foundation_cards: 0,
  down: 0,
  ...runnerIn(view),
  player: duel.own.player,
  place: null,
  note: ratingText(ownRating(duel)),
});

/** Only the times of their cards are known, until the duel is over. @param {Feed} feed @returns {Runner} */
function opponentIn({ duel: { opponent, state }, opponentSoFar }) {
  const { foundation_cards, elapsed_ms } =
    state === "over" ? opponent : { foundation_cards: opponentSoFar.length, elapsed_ms: opponentSoFar.at(-1) ?? 0 };
  const high = { foundation_cards, elapsed_ms, moves: 0 };
  const won = foundation_cards === 52;
  return {
    ...high,
    high,
    down: 0,
    player: { ...opponent.player, name: nameOf(opponent) },
    status: won ? "won" : "playing",
    connected: true,
    place: null,
    note: won ? kindOf(opponent) : `${kindOf(opponent)} · ${ratingText(opponent)}`,
  };
}

/** The cards that are home still count, and the opponent's game may have got no further. @param {Feed} feed @param {View} view */
function costOfGivingUp(feed, view) {
  const cards = view.high.foundation_cards;
  if (!view.moves) {
    return feed.duel.may_back_out
      ? t("You have not moved yet, so the duel will be void and not rated. You cannot back out twice running.")
      : t("You cannot back out twice running, so giving up loses the duel.");
  }
  if (!cards) return t("You have no card home, so giving up loses the duel.");
  if (feed.opponentSoFar.length > cards) return t("You are behind, so giving up loses the duel.");
  return tn(
    "You stop at {count} card. If your opponent ends with more you lose, and with as many it is a draw.",
    "You stop at {count} cards. If your opponent ends with more you lose, and with as many it is a draw.",
    cards,
  );
}
