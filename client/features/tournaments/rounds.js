// The player's own part in a tournament: what to do next, and their rounds.

import { navigate } from "../../browser/address.js";
import { boardPath, contestPath, replayPath, reviewPath } from "../../browser/links.js";
import { connection } from "../../browser/server.js";
import { duration } from "../../game/words.js";
import { numeral, rich, sentences, t } from "../../locales/text.js";
import { button, iconLink, linkButton } from "../../ui/controls.js";
import { h, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
/** @import { TableEntry, TournamentView } from "../../net/messages.js" */
/** @import { Child } from "../../ui/dom.js" */
import { barredNote, unlessBarred } from "../../ui/players/barred.js";
import { countDown, endOf, timeLeft } from "../contest/timer.js";
import { confirmed } from "./confirm.js";
import { closingText, resultText, roundName, spanText } from "./words.js";

/** From here on the time left is counted in seconds. */
const LAST_HOURS_MS = 2 * 3_600_000;

export class Rounds {
  #status = h("b");
  #detail = h("small");
  #way = h("div", { class: "actions" });
  #closing = h("p", { class: "closing" });
  #list = h("ol", { class: "rounds" });
  step = h("div", { class: "next-step" }, h("p", { role: "status" }, this.#status, this.#detail), this.#way);
  element = h(
    "section",
    {},
    barredNote(),
    h("div", { class: "section-heading" }, h("h2", {}, t("Rounds")), this.#closing),
    this.#list,
  );
  #drawn = "";
  #clocks = new AbortController();

  /** @param {() => void} refresh Reads the tournament again. @param {AbortSignal} signal */
  constructor(refresh, signal) {
    this.refresh = refresh;
    signal.addEventListener("abort", () => this.#clocks.abort());
  }

  /** @param {TournamentView} tournament @param {TableEntry | null} own The player's line on its table. */
  show(tournament, own) {
    const [status, detail] = situation(tournament, own);
    setText(this.#status, status);
    setText(this.#detail, detail);
    // Drawing these buttons again whenever someone else's result comes would take the focus from them.
    const { state, rounds, removed, closes_at } = tournament;
    const drawn = JSON.stringify([state, rounds, removed, closes_at, tournament.round, isOpen(tournament)]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    this.#clocks.abort();
    this.#clocks = new AbortController();
    const { signal } = this.#clocks;
    this.#way.replaceChildren(this.#wayOn(tournament) || "");
    this.#closing.replaceChildren(...(isOpen(tournament) && !tournament.live ? closingIn(tournament, signal) : []));
    this.#list.replaceChildren(...roundNumbers(tournament).map((number) => tile(tournament, number, signal)));
  }

  /** @param {TournamentView} tournament */
  #wayOn(tournament) {
    const [playing, round] = [underWay(tournament), nextRound(tournament)];
    // A round that was given time back after an outage can outlast the closing time.
    if (playing && !tournament.removed) {
      const label = t("Return to round {round}", { round: playing.round });
      return linkButton(label, roundPath(tournament, playing.round), { kind: "primary" });
    }
    if (!isOpen(tournament) || tournament.removed) return linkButton(t("More tournaments"), "/tournaments");
    if (!round) return null;
    return unlessBarred(
      button(t("Play round {round}", { round }), () => this.#begin(tournament, round), { kind: "primary" }),
    );
  }

  /** @param {TournamentView} tournament @param {number} round */
  async #begin(tournament, round) {
    const [limit, left] = [tournament.minutes * 60_000, onThisClock(tournament.closes_at) - Date.now()];
    const allowed =
      left < limit
        ? t("You have one attempt, and only the {time} until the tournament closes.", {
            time: spanText(Math.max(0, left)),
          })
        : t("You have one attempt, and {time}.", { time: spanText(limit) });
    const clock = t("The clock starts at once and runs on if you leave. There are no hints, pauses or restarts.");
    const undo = t("Undo stops at a card that has turned up in a column.");
    const question = {
      title: t("Start round {round}?", { round }),
      text: sentences(allowed, clock, undo),
      yes: t("Start"),
    };
    const view = await confirmed(question, "tournament_play", { tournament: tournament.tournament, round });
    if (view) navigate(roundPath(tournament, round), { handover: view });
    else this.refresh();
  }
}

/** @param {TournamentView} tournament */
export const roundNumbers = ({ deals }) => Array.from({ length: deals }, (_, index) => index + 1);

/** @param {TournamentView} tournament */
const isOpen = ({ closes_in_ms }) => closes_in_ms > 0;

/** @param {TournamentView} tournament */
const underWay = ({ rounds }) => rounds.find(({ ended }) => !ended);

/** @param {TournamentView} tournament @param {number} number */
const begun = ({ rounds }, number) => rounds.find(({ round }) => round === number);

/** @param {TournamentView} tournament */
const nextRound = (tournament) => roundNumbers(tournament).find((number) => !begun(tournament, number));

/** @param {TournamentView} tournament @param {number} round */
const roundPath = ({ tournament }, round) => contestPath({ kind: "tournament", id: tournament, round });

/** @param {number} moment On the server's clock. */
const onThisClock = (moment) => moment - connection.clockAhead;

/** A headline, and a line under it. @param {TournamentView} tournament @param {TableEntry | null} own */
function situation(tournament, own) {
  const { state, rounds, removed, deals, players } = tournament;
  if (removed) return [t("You have been removed from this tournament."), t("Your rounds do not count.")];
  const rank = { rank: numeral(own?.rank ?? 0), total: numeral(players) };
  const marked = rounds.some(({ program }) => program);
  const asProgram = t("Your play was marked as a program's, so it has no rank.");
  if (state === "over") {
    if (!own?.rank) return [t("This tournament is over."), marked ? asProgram : ""];
    const won = own.rank === 1 && own.foundation_cards > 0;
    return [won ? t("You won the tournament!") : t("Your final rank is {rank} of {total}.", rank), resultText(own)];
  }
  const [playing, round] = [underWay(tournament), nextRound(tournament)];
  if (playing) return [t("Round {round} is under way.", { round: playing.round }), t("Its clock is running.")];
  if (!isOpen(tournament))
    return [t("The tournament is closing."), t("The results follow when its last round has ended.")];
  const soFar = marked ? asProgram : own ? t("Your rank so far is {rank} of {total}.", rank) : "";
  if (!round) {
    return [t("You have played every round."), sentences(soFar, t("Replays open when the tournament ends."))];
  }
  const cost = t("One attempt at each round.");
  return [t("Round {round} of {rounds}", { round, rounds: deals }), soFar || cost];
}

/** @param {TournamentView} tournament @param {AbortSignal} signal */
function closingIn(tournament, signal) {
  const time = h("b", { role: "timer", title: closingText(tournament) });
  /** @param {number} seconds */
  const show = (seconds) => setText(time, (seconds * 1000 < LAST_HOURS_MS ? duration : spanText)(seconds * 1000));
  countDown(() => onThisClock(tournament.closes_at), show, signal);
  return rich("Closes in {time}", { time });
}

/** @param {TournamentView} tournament @param {number} number @param {AbortSignal} signal */
function tile(tournament, number, signal) {
  const [round, deal] = [begun(tournament, number), tournament.deal_ids?.[number - 1]];
  const state = round ? (round.ended ? "ended" : "playing") : "unplayed";
  const links = deal && [
    round && iconLink(t("Your replay of round {round}", { round: number }), "play", replayPath(round.game, 1)),
    round &&
      round.foundation_cards > 0 &&
      iconLink(t("Review your round {round}", { round: number }), "review", reviewPath(round.game, 1)),
    iconLink(t("Leaderboard of round {round}", { round: number }), "trophy", boardPath(deal, tournament.rules)),
  ];
  return h(
    "li",
    { "data-round": number, "data-state": state },
    h("p", {}, h("b", {}, roundName(number)), h("small", {}, progress(tournament, number, signal))),
    links || (state === "ended" && icon("check")),
  );
}

/** @param {TournamentView} tournament @param {number} number @param {AbortSignal} signal @returns {Child | Child[]} */
function progress(tournament, number, signal) {
  const round = begun(tournament, number);
  const limit = tournament.minutes * 60_000;
  if (round?.ended) return resultText(round);
  if (round) {
    let endsAt = Math.min(round.began_at + limit, tournament.closes_at);
    // Only the game knows of time that an outage has given back.
    connection.request("game_info", { game: round.game }, { signal }).then(
      (game) => {
        if (game.contest) endsAt = endOf(game, game.contest.limit_ms);
      },
      () => {},
    );
    return rich("{time} left", { time: timeLeft(() => onThisClock(endsAt), limit, signal) });
  }
  const isMissed = number < (tournament.round ?? 0);
  return isOpen(tournament) && !tournament.removed && !isMissed ? "" : t("Not played");
}
