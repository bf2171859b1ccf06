// A race for those who are not playing in it: racers who have finished, latecomers, and visitors to a closed lobby.

/** @import { RaceView } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */
/** @import { RaceFeed } from "./race-feed.js" */
import { rich, t } from "../../locales/text.js";
import { actions, linkButton } from "../../ui/controls.js";
import { h, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { emptyState, page } from "../../ui/page.js";
import { RivalList } from "../contest/rivals/rivals.js";
import { timeLeft } from "../contest/timer.js";
import { isMe } from "../contest/words.js";
import { rematch } from "./rematch.js";
import { raceTerms, verdictOn } from "./words.js";

/** @param {RaceFeed} feed @param {Screen} screen */
export function following(feed, { main, signal }) {
  const [status, list] = [h("p", { role: "status" }), new RivalList()];
  const time = timeLeft(() => feed.endsAt, feed.view.minutes * 60_000, signal);
  const clock = h("p", { class: "race-clock" }, rich("{time} left", { time }));
  const sheet = page(
    t("Race under way"),
    h("p", { class: "terms" }, raceTerms(feed.view)),
    feed.view.joined && ownResult(feed, signal),
    h("div", { class: "next-step" }, status, clock),
    h("div", { class: "rivals-sheet" }, list.element),
    !feed.view.joined && actions(linkButton(t("Find another race"), "/races")),
  );
  sheet.classList.add("contest-page");
  main.replaceChildren(sheet);
  feed.follow((race) => {
    setText(status, situation(race));
    list.show(race.racers);
  }, signal);
}

/** A racer who has finished sees their result, and can offer a rematch without waiting for the others. @param {RaceFeed} feed @param {AbortSignal} signal */
function ownResult(feed, signal) {
  const { offer, news, problem } = rematch(feed, signal);
  const verdict = h("span");
  const emblem = icon(feed.view.racers.find(isMe)?.status === "won" ? "trophy" : "flag");
  feed.follow((race) => setText(verdict, verdictOn(race) || t("Your game is over.")), signal);
  const headline = h("p", { class: "headline" }, emblem, h("span", {}, verdict, news));
  return [h("div", { class: "next-step" }, headline, offer), problem];
}

/** @param {RaceView} race */
function situation({ joined, racers }) {
  if (!joined) return t("This race has started without you. You can follow it here.");
  const awaited = racers.some((racer) => racer.status === "playing" && racer.connected && !isMe(racer));
  return awaited
    ? t("Others are still playing. Replays open when the race ends.")
    : t("Whoever has not finished is offline. Replays open when the race ends.");
}

/** @param {RaceFeed} _ @param {Screen} screen */
export function closedLobby(_, { main }) {
  const onwards = linkButton(t("Find another race"), "/races", { kind: "primary" });
  const why = t("The race never started: everyone left, or nothing happened for half an hour.");
  main.replaceChildren(page(t("This lobby has closed"), emptyState(why, onwards)));
}
