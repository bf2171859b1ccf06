// The race itself: the countdown, and then the player's table with the rivals beside it.

import { hasEnded } from "../../game/views.js";
/** @import { View } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */
/** @import { Runner } from "../contest/rivals/progress.js" */
/** @import { Feed } from "./feed.js" */
import { t, tn } from "../../locales/text.js";
import { h, setText } from "../../ui/dom.js";
import { isolated, plainName } from "../../ui/names.js";
import { toast } from "../../ui/toast.js";
import { playContest } from "../contest/contest-table.js";
import { countdownStage } from "../contest/countdown.js";
import { runnerIn } from "../contest/rivals/progress.js";
import { rivalsPanel } from "../contest/rivals/rivals.js";
import { isMe } from "../contest/words.js";
import { openGame } from "../play/dealing.js";
import { termsOf, verdictOn } from "./words.js";

/** @param {Feed} feed @param {Screen} screen */
export function countdown(feed, { main, signal }) {
  const rivals = rivalsPanel(main, feed.race.racers.length);
  const title = (/** @type {number} */ seconds) => (seconds ? t("Race in {seconds}", { seconds }) : t("Race"));
  const stage = countdownStage(() => feed.startsAt, title, signal, h("p", {}, termsOf(feed.race)));
  main.replaceChildren(stage, rivals.element);
  feed.follow((race) => rivals.show(race.racers), signal);
}

/**
 * @param {Feed} feed @param {Screen} screen
 * @param {() => void} done Called once the player has seen their game end.
 */
export async function racing(feed, screen, done) {
  const { main, signal } = screen;
  const view = await openGame(/** @type {string} */ (feed.race.game));
  if (signal.aborted) return;
  if (hasEnded(view)) return done();

  const rivals = rivalsPanel(main, feed.race.racers.length);
  const verdict = h("span");
  const { session } = playContest(view, screen, {
    billing: { title: t("Race"), givingUp: () => costOfGivingUp(session.view) },
    endsAt: () => feed.endsAt,
    limitMs: feed.race.minutes * 60_000,
    verdict,
    onwards: t("Standings"),
    done,
  });
  main.append(rivals.element);

  // The player's own line follows their table, which is ahead of the race's pushes.
  const current = (/** @type {Runner} */ racer) => (isMe(racer) ? { ...racer, ...runnerIn(session.view) } : racer);
  const render = () => {
    rivals.show(feed.race.racers.map(current));
    setText(verdict, verdictOn(feed.race) || t("Places are settled when the race ends."));
  };
  feed.follow(render, signal);
  session.on("change", render);
  tellOfWinner(feed, signal);
}

/** A place goes by the high point, so one who gives up can still win. @param {View} view */
function costOfGivingUp({ high: { foundation_cards: cards } }) {
  if (!cards) return t("You have no card home, so you cannot win the race after this.");
  return tn(
    "You stop at {count} card. That still counts for your place, but you can be overtaken.",
    "You stop at {count} cards. Those still count for your place, but you can be overtaken.",
    cards,
  );
}

/** Only the first, since a toast takes room from the cards. @param {Feed} feed @param {AbortSignal} signal */
function tellOfWinner(feed, signal) {
  const winner = () => feed.race.racers.find(({ status, place }) => status === "won" && place === 1);
  let told = Boolean(winner());
  feed.follow(({ state, racers }) => {
    const first = winner();
    if (told || !first) return;
    told = true;
    if (state !== "running" || racers.find(isMe)?.status !== "playing") return;
    toast(t("{name} has finished first. Play on for your place.", { name: isolated(plainName(first.player)) }));
  }, signal);
}
