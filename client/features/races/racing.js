// The race itself: the countdown, and then the player's table with the rivals beside it.

/** @import { View } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */
/** @import { RaceFeed } from "./race-feed.js" */
import { t, tn } from "../../locales/text.js";
import { h } from "../../ui/dom.js";
import { isolated, plainName } from "../../ui/players/names.js";
import { toast } from "../../ui/toast.js";
import { playAgainstRivals } from "../contest/contest-table.js";
import { countdownStage } from "../contest/countdown.js";
import { runnerIn } from "../contest/rivals/progress.js";
import { rivalsPanel } from "../contest/rivals/rivals.js";
import { isMe } from "../contest/words.js";
import { raceTerms, verdictOn } from "./words.js";

/** @param {RaceFeed} feed @param {Screen} screen */
export function countdown(feed, { main, signal }) {
  const rivals = rivalsPanel(main, feed.view.racers.length);
  const title = (/** @type {number} */ seconds) => (seconds ? t("Race in {seconds}", { seconds }) : t("Race"));
  const stage = countdownStage(() => feed.startsAt, title, signal, h("p", {}, raceTerms(feed.view)));
  main.replaceChildren(stage, rivals.element);
  feed.follow((race) => rivals.show(race.racers), signal);
}

/** @param {RaceFeed} feed @param {Screen} screen @param {() => void} done */
export async function racing(feed, screen, done) {
  const table = await playAgainstRivals(feed, screen, done, {
    title: t("Race"),
    // The player's own line follows their table, which is ahead of the race's pushes.
    runners: (own) => feed.view.racers.map((racer) => (isMe(racer) ? { ...racer, ...runnerIn(own) } : racer)),
    givingUp: costOfGivingUp,
    verdict: () => verdictOn(feed.view) || t("Places are settled when the race ends."),
    onwards: t("Standings"),
  });
  if (table) tellOfWinner(feed, screen.signal);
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

/** Tells of the first finisher only, since a toast takes room from the cards. @param {RaceFeed} feed @param {AbortSignal} signal */
function tellOfWinner(feed, signal) {
  const winner = () => feed.view.racers.find(({ status, place }) => status === "won" && place === 1);
  let told = Boolean(winner());
  feed.follow(({ state, racers }) => {
    const first = winner();
    if (told || !first) return;
    told = true;
    if (state !== "running" || racers.find(isMe)?.status !== "playing") return;
    toast(t("{name} has finished first. Play on for your place.", { name: isolated(plainName(first.player)) }));
  }, signal);
}
