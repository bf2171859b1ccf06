// A race for those who are not playing in it: racers who have finished, latecomers, and visitors to a closed lobby.

/** @import { Screen } from "../router.js" */
/** @import { Feed } from "./feed.js" */
/** @import { Race } from "./messages.js" */
import { actions, linkButton } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { emptyState, page } from "../ui/page.js";
import { RivalList } from "./rivals.js";
import { timeLeft } from "./timer.js";
import { isMe, ordinal, termsOf } from "./words.js";

/** @param {Feed} feed @param {Screen} screen */
export function following(feed, { main, signal }) {
  const [status, list] = [h("p", { role: "status" }), new RivalList()];
  const clock = h("p", { class: "race-clock" }, timeLeft(feed, signal), " left");
  const sheet = page(
    "Race under way",
    h("p", { class: "terms" }, termsOf(feed.race)),
    h("div", { class: "next-step" }, status, clock),
    h("div", { class: "rivals-sheet" }, list.element),
    !feed.race.joined && actions(linkButton("Find another race", "/races")),
  );
  sheet.classList.add("race-page");
  main.replaceChildren(sheet);
  feed.follow((race) => {
    setText(status, situation(race));
    list.show(race.racers);
  }, signal);
}

/** @param {Race} race */
function situation({ racers }) {
  const own = racers.find(isMe);
  if (!own) return "This race has started without you. You can follow it here.";
  const part = own.place ? `You finished ${ordinal(own.place)}.` : "Your game is over.";
  return `${part} Replays and a rematch follow when everyone is done.`;
}

/** @param {Feed} _ @param {Screen} screen */
export function closedLobby(_, { main }) {
  const onwards = linkButton("Find another race", "/races", { kind: "primary" });
  const why = "The race never started: everyone left, or nothing happened for half an hour.";
  main.replaceChildren(page("This lobby has closed", emptyState(why, onwards)));
}
