/** @import { GameInfo, ReplayStep, Review } from "../../net/messages.js" */
/** @import { Judgement } from "./playback.js" */
/** @import { Viewer } from "./viewer.js" */

import { currentPath, navigate, showAddress } from "../../browser/address.js";
import { boardPath, comparePath, dealPath, ghostPath, replayPath, reviewPath } from "../../browser/links.js";
import { connection } from "../../browser/server.js";
import { pileHolding, spotsOf } from "../../game/piles.js";
import { hasEnded } from "../../game/views.js";
import { t } from "../../locales/text.js";
import { markHint } from "../../table/hint-marks.js";
import { picker, tabs } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { download } from "../../ui/download.js";
import { copyLink } from "../../ui/share.js";
import { ago, reach, statusTag, summary } from "../../ui/summaries.js";
import { showRefusal } from "../../ui/toast.js";
import { moveList } from "./move-list.js";
import { Playback } from "./playback.js";
import { playbackControls } from "./playback-controls.js";
import { contestOf, outcomeTag, plainSummary } from "./played-for.js";
import { judgementOf, ReviewBox } from "./review/review.js";
import { cardsNamed } from "./review/why.js";
import { actionOf, winningSteps, withoutUndos } from "./steps.js";
import { gameHeading, tool, toolList } from "./viewer.js";

/** @type {Record<string, string>} */
const LINE_NAMES = { played: t("As played"), final: t("Without undos"), win: t("The win") };
/** @type {Judgement} */
const ALL_WINNABLE = { verdictOf: () => "winnable", chanceOf: () => undefined, decisions: [], losing: null };

/** Fills a viewer with one attempt: its lines of play, its review, and what else can be done with it. */
export class Replay {
  /** @type {Record<string, ReplayStep[]>} */
  #lines;
  #line = "played";
  /** @type {Judgement | null} */
  #judgement = null;
  #chooser = h("div", { class: "lines" });
  #practise = tool(t("Play on"), "restart", () => this.#startPractice());

  /** @param {Viewer} viewer @param {GameInfo} info @param {ReplayStep[]} steps */
  constructor(viewer, info, steps) {
    const { attempt, status } = steps[steps.length - 1].view;
    this.viewer = viewer;
    this.info = info;
    this.attempt = attempt;
    this.result = info.results.find((result) => result.attempt === attempt);
    this.playback = new Playback(viewer.signal);
    this.review = new ReviewBox(steps, info, viewer.signal, {
      reviewed: (review) => this.#reviewed(review),
      showWin: () => {
        this.showWin(0);
        this.playback.toggle();
      },
    });
    this.review.element.hidden = !info.own || !this.result;
    this.#lines = { played: steps, final: withoutUndos(steps) };
    this.#offerLines();
    const outcome = attempt < info.attempt && !hasEnded({ status }) ? "restarted" : status;
    // A house player's game gets no outcome here, because a duel's outcome belongs to the person who played against it.
    const contest = contestOf(info, attempt);
    const verdict = info.house ? null : contest ? outcomeTag(contest, outcome) : statusTag(outcome);
    viewer.strip.replaceChildren(...playbackControls(this.playback));
    viewer.panel.replaceChildren(
      gameHeading(info, steps[0].view, verdict, ago(this.result?.ended_at ?? info.played_at)),
      ...this.#attemptPicker(),
      this.review.element,
      this.#chooser,
      moveList(this.playback),
      this.#tools(),
    );
    this.playback.on("change", () => this.#draw());
  }

  /** @param {string} line @param {number} version */
  show(line, version) {
    this.#line = line;
    this.viewer.element.dataset.line = line;
    for (const radio of this.#chooser.querySelectorAll("input")) radio.checked = radio.value === line;
    if (line === "win") this.playback.load(this.#lines.win, 0, ALL_WINNABLE);
    else this.playback.load(this.#lines[line], version, this.#judgement);
  }

  /** Goes to a step of the review's winning line, if there is one. @param {number} index */
  showWin(index) {
    if (!this.#lines.win) return;
    this.show("win", 0);
    this.playback.seek(index);
  }

  /** Shows the current step. The next move is marked on the table if it lost the game, or is part of the winning line. */
  #draw() {
    const { steps, step, index, losingIndex, playing } = this.playback;
    const telling = this.#line === "win" ? !playing : index + 1 === losingIndex;
    this.viewer.show(step.view);
    markHint(this.viewer.table, telling && steps[index + 1] ? actionOf(steps[index + 1]) : null);
    this.#markReason();
    this.#practise.hidden = this.#line === "win" || step.view.status === "won";
  }

  /** At a slip or a mistake, the card that moved is marked in red, and the others that its reason names in gold. */
  #markReason() {
    const { table } = this.viewer;
    const { step, index } = this.playback;
    const why = this.playback.decisionAt(index)?.why;
    const spots = (/** @type {string[]} */ cards) =>
      cards.flatMap((card) => {
        const pile = pileHolding(table.piles, card);
        return pile && spotsOf(table.piles, pile).some((spot) => spot.card === card) ? [{ pile, card }] : [];
      });
    const moved = step.action?.card;
    table.mark("selected", why ? spots(cardsNamed(why).filter((card) => card !== moved)) : []);
    if (!why || !moved) return;
    table.mark("hint", spots([moved]));
    table.mark("hint-target", []);
  }

  /** Starts an unranked game from the position that is showing. */
  async #startPractice() {
    const { game, attempt, version } = this.playback.step.view;
    this.#practise.inert = true;
    const view = await connection.request("practice", { game, attempt, version }).catch(showRefusal);
    this.#practise.inert = false;
    if (view) navigate(`/game/${view.game}`, { handover: view });
  }

  /** @param {Review} review */
  #reviewed(review) {
    const { played } = this.#lines;
    const start = played.find(({ view }) => view.version === review.retry_version);
    this.#judgement = judgementOf(review, played);
    if (start) this.#lines.win = winningSteps(start, review);
    this.#offerLines();
    // A reason shows once its move is played. A losing move that has none is shown from before, where Play on can still win.
    const blamed = review.decisions.find(({ version, why }) => why && version === review.losing_version);
    this.show("final", blamed?.version ?? review.retry_version ?? (this.result?.won ? 0 : Infinity));
    if (!currentPath().endsWith("/review")) showAddress(reviewPath(this.info.game, this.attempt));
  }

  #offerLines() {
    const names = Object.fromEntries(Object.keys(this.#lines).map((line) => [line, LINE_NAMES[line]]));
    const choice = tabs(t("Line of play"), names, this.#line, (line) =>
      this.show(line, this.playback.step.view.version),
    );
    // After a click, the arrows belong to the playback again.
    choice.addEventListener("click", ({ detail, target }) => detail && /** @type {HTMLElement} */ (target).blur());
    this.#chooser.replaceChildren(choice);
  }

  #attemptPicker() {
    const { game, attempt: latest, results } = this.info;
    if (latest === 1) return [];
    const options = results.map((result) => [
      String(result.attempt),
      result.won
        ? t("Attempt {attempt}: {result}", {
            attempt: result.attempt,
            result: (contestOf(this.info, result.attempt) ? plainSummary : summary)(result),
          })
        : t("Attempt {attempt}: {result} at best", { attempt: result.attempt, result: reach(result) }),
    ]);
    for (const attempt of new Set([this.attempt, latest]))
      if (!results.some((result) => result.attempt === attempt))
        options.push([String(attempt), t("Attempt {attempt}: no result", { attempt })]);
    const choose = (/** @type {string} */ attempt) => navigate(replayPath(game, Number(attempt)), { replace: true });
    return [picker(t("Attempt"), options, String(this.attempt), choose)];
  }

  #tools() {
    const { info, attempt, result } = this;
    const { game, rules, own } = info;
    const { deal } = this.#lines.played[0].view;
    const counts = result && !info.practice && !info.imported;
    const save = () =>
      connection
        .request("export", { game, attempt })
        .then(({ filename, text }) => download(filename, text), showRefusal);
    return toolList(
      !hasEnded(info) &&
        (own ? tool(t("Resume"), "play", `/game/${game}`) : tool(t("Watch live"), "eye", `/game/${game}`)),
      (hasEnded(info) || !own) && tool(own ? t("Play again") : t("Play this deal"), "cards", dealPath(deal, rules)),
      own && result && this.#practise,
      counts && tool(t("Race its ghost"), "ghost", ghostPath(deal, rules, game, attempt)),
      tool(t("Leaderboard"), "trophy", boardPath(deal, rules)),
      !info.practice && tool(t("Compare"), "chart", comparePath({ game, attempt })),
      tool(t("Copy link"), "link", () => copyLink(this.#link())),
      own && result && !info.guarded && tool(t("Download log"), "download", save),
    );
  }

  /** A link to the position that is showing. The winning line's steps have no versions, so they are counted from its start. */
  #link() {
    const { index, step } = this.playback;
    const [{ game }, at] = [this.info, `&at=${step.view.version}`];
    if (this.#line === "win") return `${reviewPath(game, this.attempt)}&line=final${at}&win=${index}`;
    return `${replayPath(game, this.attempt)}${this.#line === "played" ? "" : "&line=final"}${index ? at : ""}`;
  }
}
