/** @import { Screen } from "../../ui/page.js" */
/** @import { Phase } from "../contest/phases.js" */
import { t } from "../../locales/text.js";
import { linkButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { guardTaps } from "../../ui/taps.js";
import { followPhases } from "../contest/phases.js";
import { isMe } from "../contest/words.js";
import { closedLobby, following } from "./following.js";
import { lobby } from "./lobby.js";
import { RaceFeed } from "./race-feed.js";
import { countdown, racing } from "./racing.js";
import { noteSeat } from "./seats.js";
import { standings } from "./standings.js";

stylesheet("/features/contest/pages.css", "/features/races/race.css");

/** `/race/ID`: one address for the whole of a race, in phases that each have a signal of their own. @param {Screen} screen */
export async function show(screen) {
  const { main, params, signal } = screen;
  main.append(h("p", { class: "waiting" }, t("Finding the race…")));
  guardTaps();
  const feed = await RaceFeed.open(params.race, signal);
  feed.follow(noteSeat, signal);
  const way = linkButton(t("Find another race"), "/races", { kind: "primary" });
  followPhases(feed, screen, { phaseOf, table: racing, way });
}

/** @param {RaceFeed} feed @param {boolean} played @returns {Phase<RaceFeed>} */
function phaseOf({ view: { state, joined, deal, racers } }, played) {
  if (state === "lobby") return lobby;
  if (state === "over") return deal ? standings : closedLobby;
  if (state === "countdown") return joined ? countdown : following;
  return !played && racers.find(isMe)?.status === "playing" ? racing : following;
}
