// A live duel in which the player has finished and the opponent has not. The player is free to go.

/** @import { DuelView } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */
/** @import { Feed } from "../contest/feed.js" */
import { connection } from "../../browser/server.js";
import { numeral, rich, t } from "../../locales/text.js";
import { linkButton } from "../../ui/controls.js";
import { h, setText } from "../../ui/dom.js";
import { unlessBarred } from "../../ui/players/barred.js";
import { playerLink } from "../../ui/players/names.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { outcomePage } from "../contest/outcome.js";
import { noteEnded } from "../contest/running.js";
import { timeLeft } from "../contest/timer.js";
import { newDuelPath } from "./paths.js";
import { playsOn } from "./words.js";

stylesheet("/features/people/people.css");

/** @param {Feed<DuelView>} feed @param {Screen} screen */
export async function playingOn(feed, { main, signal }) {
  const duel = feed.view;
  noteEnded(duel.game);
  const { results } = await connection.request("game_info", { game: duel.game }, { signal });
  const own = numeral(results.at(-1)?.foundation_cards ?? 0);
  const score = h("b", { role: "status" });
  const left = rich("{time} left", { time: timeLeft(() => feed.endsAt, duel.minutes * 60_000, signal) });
  const outcome = {
    title: playsOn(duel),
    won: false,
    details: [h("small", {}, t("You can leave. The result will come to your inbox."))],
    step: unlessBarred(linkButton(t("Next opponent"), newDuelPath(duel.draw))),
  };
  const sides = [h("span", {}, t("You")), score, playerLink(duel.opponent.player), h("small", {}, left)];
  const sheet = outcomePage(outcome, h("section", { class: "head-to-head", "aria-label": t("Cards home") }, sides));
  sheet.classList.add("narrow");
  main.replaceChildren(sheet);
  feed.follow(({ opponent }) => setText(score, `${own} – ${numeral(opponent.home_at.length)}`), signal);
}
