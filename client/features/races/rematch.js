// The offer of a rematch. It follows the rematch's lobby, and is withdrawn when nobody is left there.

import { currentPath, navigate } from "../../browser/address.js";
import { connection } from "../../browser/server.js";
/** @import { RaceView } from "../../net/messages.js" */
import { t } from "../../locales/text.js";
import { refusedAs } from "../../net/refusal.js";
import { button } from "../../ui/controls.js";
import { h, setText } from "../../ui/dom.js";
import { unlessBarred } from "../../ui/players/barred.js";
import { RaceFeed } from "./race-feed.js";
import { MOST_RACERS } from "./words.js";

/** @typedef {{label: string, news?: string, path?: string}} Offer Without a path, it asks for a rematch. */

/** The button, and the lines that go with it. @param {RaceFeed} feed @param {AbortSignal} signal */
export function rematch(feed, signal) {
  const [news, problem] = [h("small", { role: "status" }), h("p", { class: "problem", role: "alert" })];
  /** @param {unknown} error */
  const complain = (error) => setText(problem, /** @type {Error} */ (error).message);
  /** @type {RaceView | null} */
  let next = null;
  const run = async () => {
    const { path } = offerOf(feed.view, next);
    if (path) return navigate(path);
    try {
      const { race } = await connection.change("race_rematch", { race: feed.id }, signal);
      // The phase may have changed meanwhile, from the wait for the others to the standings.
      if (currentPath().startsWith(`/race/${feed.id}`)) navigate(`/race/${race}`);
    } catch (error) {
      // If the rematch has just started or filled up, the next push makes the offer say so.
      if (!refusedAs(error, "forbidden")) complain(error);
    }
  };
  const offer = unlessBarred(button("", run, { kind: "primary" }));
  const render = () => {
    const { label, news: text = "" } = offerOf(feed.view, next);
    setText(offer, label);
    setText(news, text);
  };

  /** @type {string | null} */
  let followed = null;
  let interest = new AbortController();
  signal.addEventListener("abort", () => interest.abort());
  /** @param {string} id */
  const followNext = async (id) => {
    followed = id;
    interest.abort();
    interest = new AbortController();
    const { signal } = interest;
    (await RaceFeed.open(id, signal)).follow((race) => {
      next = race;
      render();
    }, signal);
  };
  feed.follow(({ rematch }) => {
    if (rematch && rematch !== followed) followNext(rematch).catch(complain);
    render();
  }, signal);
  return { offer, news, problem };
}

/** @param {RaceView} race @param {RaceView | null} next @returns {Offer} */
function offerOf({ joined }, next) {
  const fresh = joined ? { label: t("Rematch") } : { label: t("Find a race"), path: "/races" };
  if (!next) return fresh;
  const see = { label: t("See the rematch"), path: `/race/${next.race}` };
  if (next.state === "over" && !next.deal) {
    return {
      ...fresh,
      news: next.racers.length
        ? t("The rematch was withdrawn: nobody started it.")
        : t("The rematch was withdrawn: its host left."),
    };
  }
  if (next.state === "over") return { ...see, news: t("The rematch is over.") };
  if (next.joined) return { ...see, label: t("Return to the rematch") };
  if (!joined) return see;
  if (next.state !== "lobby") return { ...see, news: t("The rematch has started without you.") };
  if (next.racers.length >= MOST_RACERS) return { ...see, news: t("The rematch is full.") };
  if (next.racers.some(({ connected }) => connected)) {
    return { label: t("Join the rematch"), news: t("A rematch has been offered.") };
  }
  return { ...fresh, news: t("The rematch was withdrawn: its host is offline.") };
}
