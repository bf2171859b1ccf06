// The next step in a tournament whose times are set: signing up, and being taken into each round of a live one.

/** @import { TournamentView } from "../../net/messages.js" */
import { navigate } from "../../browser/address.js";
import { contestPath } from "../../browser/links.js";
import { connection } from "../../browser/server.js";
import { duration } from "../../game/words.js";
import { t } from "../../locales/text.js";
import { button } from "../../ui/controls.js";
import { h, redraw, setText } from "../../ui/dom.js";
import { barredNote, unlessBarred } from "../../ui/players/barred.js";
import { showRefusal } from "../../ui/toast.js";
import { nowOrNever, whenShown } from "../contest/now-or-never.js";
import { countDown } from "../contest/timer.js";
import { sound } from "../play/sounds.js";
import { calendarButton } from "./calendar.js";
import { closingText, roundName, spanText } from "./words.js";

/** From here on the wait is counted in seconds, and in the last few it is heard. */
const LAST_HOURS_MS = 2 * 3_600_000;
const HEARD_SECONDS = 3;

/** Whether the schedule, and not the player, decides what comes next. @param {TournamentView} tournament */
export const isScheduled = ({ state, live, removed, rounds, closes_in_ms }) =>
  !removed && (state === "upcoming" || (live && closes_in_ms > 0 && rounds.every(({ ended }) => ended)));

export class Schedule {
  #status = h("b");
  #detail = h("small");
  #timer = h("b", { role: "timer" });
  #way = h("div", { class: "actions" });
  #notes = h("div");
  #step = h(
    "div",
    { class: "next-step" },
    h("p", { role: "status" }, this.#status, this.#detail),
    this.#timer,
    this.#way,
  );
  element = h("div", { class: "schedule" }, this.#step, this.#notes);
  #clock = new AbortController();
  /** @type {Map<number | null, number>} When each round starts on this device's clock. Null stands for the tournament. */
  #moments = new Map();
  /** The round that this page last tried to begin. If that failed, the player has a button. */
  #tried = 0;

  /** @param {() => void} refresh Reads the tournament again. @param {AbortSignal} signal */
  constructor(refresh, signal) {
    this.refresh = refresh;
    this.signal = signal;
    signal.addEventListener("abort", () => this.#clock.abort());
  }

  /** @param {TournamentView} tournament */
  show(tournament) {
    this.#clock.abort();
    if (!isScheduled(tournament) || this.signal.aborted) return;
    this.#clock = new AbortController();
    const { round, joined, state, rounds, minutes } = tournament;
    const wait = (round ? tournament.round_starts_in_ms : tournament.starts_in_ms) ?? 0;
    // A message can only be late, so the earliest estimate is the best.
    const moment = Math.min(this.#moments.get(round) ?? Infinity, Date.now() + wait);
    this.#moments.set(round, moment);
    const toPlay = round && wait > -minutes * 60_000 && !rounds.some((each) => each.round === round) ? round : null;
    const [status, detail] = situation(tournament, wait > 0, toPlay);
    this.element.dataset.state = state;
    setText(this.#status, status);
    setText(this.#detail, detail);
    const retry = toPlay && toPlay === this.#tried && t("Play round {round}", { round: toPlay });
    const way = joined
      ? retry && button(retry, () => this.#begin(tournament, toPlay), { kind: "primary" })
      : button(state === "upcoming" ? t("Sign up") : t("Take part"), () => this.#join(tournament), { kind: "primary" });
    redraw(this.#way, way ? unlessBarred(way) : null);
    redraw(this.#notes, state === "upcoming" && [barredNote(), calendarButton(tournament.tournament)]);
    const { signal } = this.#clock;
    /** @param {number} seconds */
    const tick = async (seconds) => {
      const ms = seconds * 1000;
      setText(this.#timer, !ms ? "" : ms < LAST_HOURS_MS ? duration(ms) : spanText(ms));
      if (!joined || !toPlay || seconds > HEARD_SECONDS) return;
      if (seconds) return sound("card");
      await whenShown(signal);
      if (toPlay !== this.#tried && !connection.barred) this.#begin(tournament, toPlay);
    };
    countDown(() => moment, tick, signal);
  }

  /** @param {TournamentView} tournament */
  async #join({ tournament }) {
    await nowOrNever("tournament_join", { tournament }).catch(showRefusal);
    this.refresh();
  }

  /** @param {TournamentView} tournament @param {number} round */
  async #begin({ tournament }, round) {
    this.#tried = round;
    const view = await nowOrNever("tournament_play", { tournament, round }).catch(showRefusal);
    if (this.signal.aborted) return;
    if (view) navigate(contestPath({ kind: "tournament", id: tournament, round }), { replace: true, handover: view });
    else this.refresh();
  }
}

/** A headline, and a line under it. @param {TournamentView} tournament @param {boolean} isAhead @param {number | null} toPlay */
function situation(tournament, isAhead, toPlay) {
  const { round, deals, joined, live } = tournament;
  const stay = live
    ? t("Be on this page, and it takes you into each round.")
    : t("Your inbox will say when it starts.");
  const terms = live ? t("Everyone plays each round together.") : t("One attempt at each round.");
  if (!round) return [isAhead ? closingText(tournament) : t("Get ready"), joined ? stay : terms];
  const title = t("Round {round} of {rounds}", { round, rounds: deals });
  if (isAhead) return [title, joined ? t("Get ready") : terms];
  if (toPlay) return [title, t("Its clock is running.")];
  return [
    roundName(round),
    round < deals
      ? t("The next round starts when this one is over.")
      : t("The results follow when this round is over."),
  ];
}
