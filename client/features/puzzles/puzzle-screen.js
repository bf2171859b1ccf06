/** @import { PuzzleView } from "../../net/messages.js" */
/** @import { Screen } from "../../ui/page.js" */
/** @import { Series } from "./series.js" */

import { keepInHistory, navigate } from "../../browser/address.js";
import { connection, outbox, rulebook } from "../../browser/server.js";
import { remember } from "../../browser/storage.js";
import { COLUMNS, FOUNDATIONS, pilesOf } from "../../game/piles.js";
import { ServerJudge } from "../../game/server-judge.js";
import { Session } from "../../game/session.js";
import { hasEnded } from "../../game/views.js";
import { t, tc } from "../../locales/text.js";
import { refusedAs } from "../../net/refusal.js";
import { ask } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { setTitle } from "../../ui/page.js";
import { publicLink, shareText } from "../../ui/share.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { showRefusal } from "../../ui/toast.js";
import { attend, keepAttending } from "../play/attendance.js";
import { header, tool } from "./header.js";
import { promptFor, shareLine } from "./prompts.js";
import { puzzleTable } from "./puzzle-table.js";
import { seriesAt } from "./series.js";
import { Solution, slidesOf } from "./solution.js";

stylesheet("/features/puzzles/puzzles.css");

/** `/puzzles`, `/puzzles/daily` and `/puzzles/streak`. A reload finds the same puzzle, even once it has ended. @param {Screen} screen */
export async function show(screen) {
  screen.main.append(h("p", { class: "waiting" }, t("Finding a puzzle…")));
  const series = seriesAt(screen);
  await outbox.sendUnsent();
  if (screen.signal.aborted) return;
  const puzzle = (await lastShown()) ?? (await series.ask());
  const view = await attend(puzzle.game);
  keepInHistory({ puzzle: puzzle.puzzle });
  setTitle(series.title);
  const session = new Session(view, new ServerJudge(outbox), rulebook);
  session.open(view, screen.signal);
  play(screen, series, puzzle, session);
}

async function lastShown() {
  try {
    return history.state?.puzzle ? await connection.request("puzzle_open", { puzzle: history.state.puzzle }) : null;
  } catch (error) {
    if (!refusedAs(error, "not_found", "damaged")) throw error;
    return null;
  }
}

/** @param {Screen} screen @param {Series} series @param {PuzzleView} puzzle @param {Session} session */
function play({ main, tools, signal }, series, puzzle, session) {
  const bar = header(series.title, puzzle);
  tools.replaceChildren(bar.element);
  const showTable = puzzleTable(main, puzzle, session);
  /** @type {Solution | null} While it is being shown. */
  let solution = null;

  const showSolution = () => {
    solution = new Solution(slidesOf(puzzle), render);
    solution.go(0, { onwards: true });
  };
  const giveUp = async () => {
    const endsStreak = puzzle.state === "open" && puzzle.streak;
    if (!endsStreak || (await ask(t("Give up this puzzle?"), t("This ends your streak."), { yes: t("Give Up") })))
      session.play({ do: "resign" });
  };
  const next = () => navigate(series.next, { replace: true });
  const changeDraw = () => {
    remember("puzzle-draw", puzzle.draw === 1 ? 3 : 1);
    next();
  };
  const buttons = {
    giveUp: tool("resign", t("Give Up"), "flag", giveUp),
    draw: tool("draw", t("Switch to draw {cards}", { cards: puzzle.draw === 1 ? 3 : 1 }), "cards", changeDraw),
    again: tool("restart", t("Try again"), "restart", () => session.play({ do: "restart" })),
    solution: tool("solution", t("Solution"), "hint", showSolution),
    back: tool("back", t("Step back"), "previous", () => solution?.go(solution.at - 1)),
    on: tool("on", t("Step on"), "next", () => solution?.go(solution.at + 1)),
    share: tool("share", t("Share"), "link", () => shareText(`${shareLine(puzzle)} ${publicLink("/puzzles/daily")}`)),
    next: tool("next", tc("puzzle", "Next"), "play", next),
  };

  const offered = () => {
    if (!hasEnded(session.view))
      return [buttons.giveUp, puzzle.state === "open" ? series.eitherDraw && buttons.draw : buttons.next];
    if (puzzle.state === "open") return []; // Its outcome is on its way.
    const looking = solution ? [buttons.back, buttons.on] : [buttons.solution];
    return [
      session.view.status !== "solved" && buttons.again,
      ...looking,
      Boolean(puzzle.day) && buttons.share,
      buttons.next,
    ];
  };

  function render() {
    const [{ view }, start] = [session, pilesOf(puzzle.board)];
    if (!hasEnded(view)) {
      solution?.stop();
      solution = null;
    }
    if (solution) {
      const { slide, moved, at, slides } = solution;
      showTable(pilesOf(moved ? slide.after : slide.before), slide, (!moved && slide.move) || null);
      buttons.back.setAttribute("aria-disabled", String(at === 0));
      buttons.on.setAttribute("aria-disabled", String(at === slides.length - 1));
    } else {
      const piles = session.piles ?? start;
      const confirmed = view.board ? pilesOf(view.board) : start;
      const moved = (/** @type {string} */ pile) => confirmed[pile].length !== start[pile].length;
      showTable(piles, promptFor(puzzle, view, [...COLUMNS, ...FOUNDATIONS].some(moved)), null);
    }
    bar.show(
      puzzle,
      offered().filter((each) => each instanceof HTMLElement),
    );
  }

  /** The game's own view tells right from wrong. This fetches what else the end brings. */
  const fetchOutcome = async () => {
    if (puzzle.state !== "open" || !(hasEnded(session.view) || session.view.attempt > 1)) return;
    puzzle = await connection.request("puzzle_open", { puzzle: puzzle.puzzle });
    render();
  };
  let outcome = fetchOutcome().catch(showRefusal);
  session.on("change", () => {
    render();
    outcome = outcome.then(fetchOutcome).catch(showRefusal);
  });
  session.on("played", ({ action }) => action.do === "resign" && outcome.then(() => puzzle.debrief && showSolution()));
  session.on("lost", next);
  signal.addEventListener("abort", () => solution?.stop());
  render();
  keepAttending(session);
}
