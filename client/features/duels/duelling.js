// A duel that is running: the countdown, and then the player's table with the opponent's progress beside it.

/** @import { DuelView, View } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */
/** @import { Runner } from "../contest/rivals/progress.js" */
/** @import { Feed } from "../contest/feed.js" */
import { every } from "../../browser/timers.js";
import { hasEnded } from "../../game/views.js";
import { drawName } from "../../game/words.js";
import { t, tn } from "../../locales/text.js";
import { dotted } from "../../ui/controls.js";
import { h, setText } from "../../ui/dom.js";
import { houseFace } from "../../ui/players/house-faces.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { announce, toast } from "../../ui/toast.js";
import { playAgainstRivals } from "../contest/contest-table.js";
import { countdownStage } from "../contest/countdown.js";
import { runnerIn } from "../contest/rivals/progress.js";
import { noteRunning } from "../contest/running.js";
import { about, headline, isolatedName, kindOf, kindTag, nameOf, ownRating, playsOn, ratingText } from "./words.js";

stylesheet("/features/duels/duel.css", "/features/duels/standings.css");

const BEAT_MS = 200;

/** @param {Feed<DuelView>} feed @param {Screen} screen */
export function countdown(feed, { main, signal }) {
  const duel = feed.view;
  const { opponent } = duel;
  noteRunning({ kind: "duel", id: duel.duel, game: duel.game });
  const title = (/** @type {number} */ seconds) => (seconds ? t("Duel in {seconds}", { seconds }) : t("Duel"));
  const versus = h(
    "p",
    { class: "versus" },
    opponent.level ? houseFace(opponent.level) : null,
    h("b", {}, h("bdi", {}, nameOf(opponent))),
    h("span", {}, ratingText(opponent), " ", kindTag(duel)),
  );
  const terms = h("p", {}, dotted(drawName(duel.draw), !duel.rated && t("Unrated"), t("Most cards home wins.")));
  announce(`${nameOf(opponent)} · ${kindOf(duel)} · ${ratingText(opponent)}`);
  main.replaceChildren(countdownStage(() => feed.startsAt, title, signal, versus, terms));
}

/** @param {Feed<DuelView>} feed @param {Screen} screen @param {() => void} done */
export async function duelling(feed, screen, done) {
  const table = await playAgainstRivals(feed, screen, done, {
    title: t("Duel"),
    heading: t("Duel"),
    runners: (own) => [ownIn(feed.view, own), opponentIn(feed)],
    givingUp: (own) => costOfGivingUp(feed, own),
    verdict: () => (feed.view.outcome ? headline(feed.view) : feed.view.own.finished ? playsOn(feed.view) : "\u00a0"),
    onwards: feed.view.live ? t("Continue") : t("See the result"),
  });
  if (!table) return;
  const { session, render, note } = table;
  setText(note, about(feed.view));
  const beat = () => {
    render();
    const news = newsOf(feed);
    if (!news || note.textContent === news || hasEnded(session.view)) return;
    toast(news);
    setText(note, news);
  };
  every(BEAT_MS, beat, screen.signal);
}

/** What to say once the opponent has stopped. A live opponent's win ends the duel, and so needs no word. @param {Feed<DuelView>} feed */
function newsOf(feed) {
  const [{ status, foundation_cards: cards }, name] = [opponentIn(feed), isolatedName(feed.view.opponent)];
  if (status === "resigned")
    return tn("{name} has stopped at {count} card.", "{name} has stopped at {count} cards.", cards, { name });
  if (status !== "won" || feed.view.live) return null;
  return t("{name} has sent all the cards home, and wins. You can finish the deal, or give up.", { name });
}

/** The server sends the times of a recording's cards a little ahead. These are the ones that have come. @param {Feed<DuelView>} feed */
const homeSoFar = ({ view, startsAt }) =>
  view.opponent.home_at.filter((ms) => view.live || ms <= Date.now() - startsAt);

/** @param {DuelView} duel @param {View} view @returns {Runner} */
const ownIn = (duel, view) => ({
  foundation_cards: 0,
  down: 0,
  ...runnerIn(view),
  player: duel.own.player,
  place: null,
  note: ratingText(ownRating(duel)),
});

/** Until the duel is over, the page knows only when each of the opponent's cards went home. @param {Feed<DuelView>} feed @returns {Runner} */
function opponentIn(feed) {
  const [{ opponent, state }, times] = [feed.view, homeSoFar(feed)];
  const { foundation_cards, elapsed_ms } =
    state === "over" ? opponent : { foundation_cards: times.length, elapsed_ms: times.at(-1) ?? 0 };
  const high = { foundation_cards, elapsed_ms, moves: 0 };
  const won = foundation_cards === 52;
  return {
    ...high,
    high,
    down: 0,
    player: opponent.player,
    level: opponent.level,
    status: won ? "won" : state === "running" && opponent.finished ? "resigned" : "playing",
    connected: true,
    place: null,
    note: won ? kindOf(feed.view) : `${kindOf(feed.view)} · ${ratingText(opponent)}`,
  };
}

/** A player who gives up can still win, if the opponent ends with fewer cards home. @param {Feed<DuelView>} feed @param {View} view */
function costOfGivingUp(feed, view) {
  const cards = view.high.foundation_cards;
  if (!view.moves) {
    return feed.view.may_back_out
      ? t("You have not moved yet, so the duel will be void and not rated. You cannot back out twice running.")
      : t("You cannot back out twice running, so giving up loses the duel.");
  }
  if (!cards) return t("You have no card home, so giving up loses the duel.");
  if (homeSoFar(feed).length > cards) return t("You are behind, so giving up loses the duel.");
  if (feed.view.opponent.finished && homeSoFar(feed).length < cards)
    return t("You are ahead, so stopping now wins the duel.");
  return tn(
    "You stop at {count} card. If your opponent ends with more you lose, and with as many it is a draw.",
    "You stop at {count} cards. If your opponent ends with more you lose, and with as many it is a draw.",
    cards,
  );
}
