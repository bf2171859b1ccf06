"""After an attempt: how good its moves were, which one lost it, and what would have won."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from itertools import groupby
from typing import Any

import msgspec
from msgspec import Struct

from klondike.engine.assessment import Assessment, Blame, positions_in
from klondike.engine.judging import Mark
from klondike.features.coach import assessments
from klondike.features.coach.assessments import Why
from klondike.features.deals import Deals
from klondike.features.history.outlines import Outlines
from klondike.game.attempts import Attempt
from klondike.game.view import BoardView, visible
from klondike.rules.steps import DRAW, Line, Move, Step
from klondike.runtime import jobs
from klondike.runtime.context import Context
from klondike.solver import COMPILED, Autopsy, Verdict
from klondike.store.budget import off_loop
from klondike.store.databases.base import Conflict
from klondike.store.queries import coaching, games

SECONDS = 10.0  # The CPU time of one review.
REPORTS = 40  # How many pushes of progress are spread over that time.


class Decision(Struct):
    version: int
    before: int  # The version of the position in which it was made.
    mark: Mark
    better: Step | None
    loss: float
    why: Why | None  # For a slip or a mistake.


class Review(Struct, tag="review"):
    game: str
    attempt: int
    deal_verdict: Verdict
    final_verdict: Verdict
    losing_version: int | None
    winning_line: Line | None
    timeline: list[tuple[int, Verdict]]  # Each position of the final line, by the version that made it.
    retry_version: int | None  # The last position that is known to be winnable, unless the attempt won.
    retry_line: Line
    retry_boards: list[BoardView]  # That position, and the one after each step.
    losing_move_was: Blame | None
    chances: list[tuple[int, float]]  # The chance of winning in each position, by version.
    decisions: list[Decision]
    accuracy: float | None
    missed_way: bool
    full_strength: bool
    guarded: bool = False  # Whether the solver's part is left out, since the deal is today's.


class ReviewProgress(Struct, tag="review_progress"):
    game: str
    attempt: int
    fraction: float


class Findings(Struct, omit_defaults=True):
    """What the solver and the engine found, as it is stored: in few bytes. The log gives the rest of a review."""

    runs: list[tuple[Verdict, int]]
    losing_index: int | None
    line: str  # Such as "AHf1 - 7Ct3", where a dash is a draw.
    assessment: Assessment
    full_strength: bool = True

    @classmethod
    def of(cls, found: Autopsy, assessment: Assessment) -> "Findings":
        runs = [(verdict, len([*run])) for verdict, run in groupby(found.verdicts)]
        words = (step.card + step.to if isinstance(step, Move) else "-" for step in found.line)
        return cls(runs, found.losing_index, " ".join(words), assessment, COMPILED)

    def fair_part(self) -> "Findings":
        """Leaves out the solver's line and its verdicts too, since a few reviews of those would lead to a win."""
        runs: list[tuple[Verdict, int]] = [("unknown", sum(count for _, count in self.runs))]
        return Findings(
            runs, None, "", msgspec.structs.replace(self.assessment, losing_move_was=None), self.full_strength
        )

    def autopsy(self) -> Autopsy:
        verdicts = tuple(verdict for verdict, count in self.runs for _ in range(count))
        line = tuple(DRAW if word == "-" else Move(word[:2], word[2:]) for word in self.line.split())
        return Autopsy(verdicts, self.losing_index, line)


class Reviews:
    def __init__(self, context: Context, outlines: Outlines, deals: Deals) -> None:
        self._store, self._outlines, self._workers = context.store, outlines, context.slow_solver
        self._access, self._showings = deals.access, deals.showings

    async def review(self, player: str, game_id: str, attempt: int, push: Callable[[bytes], object]) -> Review:
        deal, known = await self._stored_findings(player, game_id, attempt)
        is_whole = known and known.assessment.luck is not None  # Release 0.1 stored its marks without reasons.
        found = known if known and is_whole else await self._solve(player, game_id, attempt, known, push)
        guarded = await self._access.is_guarded(player, deal)
        review = await self._write_up(game_id, attempt, found.fair_part() if guarded else found)
        review.guarded = guarded
        await self._showings.note(player, deal, "review")
        if found is not known:
            rows = assessments.rows(found.assessment, [version for version, _ in review.timeline[1:]])
            with suppress(Conflict):  # Retry needs the faults, so they are stored before the review is taken as made.
                await self._store.write(coaching.replace, game_id, attempt, *rows)
                await self._store.write(games.keep_review, game_id, attempt, msgspec.json.encode(found).decode())
        return review

    async def _stored_findings(self, player: str, game_id: str, attempt: int) -> tuple[str, Findings | None]:
        """Returns the game's deal, and the stored findings if there are any."""
        async with self._outlines.of(game_id) as outline:
            end = (await self._access.ended(player, outline, attempt)).end
            kept = await self._store.read(games.review_of, game_id, attempt)
        with suppress(msgspec.DecodeError):  # It is only a cache, so what cannot be read is found again.
            return end.dealt.deal, msgspec.json.decode(kept or "", type=Findings)
        return end.dealt.deal, None

    async def _solve(
        self, player: str, game_id: str, attempt: int, known: Findings | None, push: Callable[[bytes], object]
    ) -> Findings:
        """Of findings that are `known`, the solver's part is kept."""
        begun = asyncio.Event()

        async def arguments() -> tuple[Any, ...]:
            begun.set()
            async with self._outlines.of(game_id) as outline:
                line, rules = await off_loop(positions_in, outline, attempt), outline.game.rules
            return (line, rules, known.losing_index, SECONDS) if known else (line, rules, SECONDS)

        async def report() -> None:
            """Progress goes by the clock. The search's own would reveal the verdict to a player who then cancels."""
            await begun.wait()
            for count in range(REPORTS):
                push(msgspec.json.encode(ReviewProgress(game_id, attempt, count / REPORTS)))
                await asyncio.sleep(SECONDS / REPORTS)

        reporting = asyncio.create_task(report())
        try:
            if known:
                return Findings.of(
                    known.autopsy(), await self._workers.load_and_run(player, jobs.assessment, arguments)
                )
            return Findings.of(*await self._workers.load_and_run(player, jobs.review, arguments))
        finally:
            reporting.cancel()

    async def _write_up(self, game_id: str, attempt: int, found: Findings) -> Review:
        async with self._outlines.of(game_id) as outline:
            return await off_loop(_written_up, outline.attempt(attempt), found)


def _written_up(attempt: Attempt, findings: Findings) -> Review:
    game, found, assessment = attempt.end, findings.autopsy(), findings.assessment
    opening, *rest = game.line()
    line = [msgspec.structs.replace(opening, version=attempt.first), *rest]
    lost, steps = found.losing_index, tuple(found.line)
    retry = None if not steps else line[lost - 1] if lost else line[-1]
    boards = [retry.board] if retry else []
    for step in steps:
        boards.append(boards[-1].after(step, game.rules.draw))
    return Review(
        game=game.id,
        attempt=game.attempt,
        deal_verdict=found.verdicts[0],
        final_verdict=found.verdicts[-1],
        losing_version=line[lost].version if lost else None,
        winning_line=steps if lost else None,
        timeline=[(turn.version, verdict) for turn, verdict in zip(line, found.verdicts, strict=True)],
        retry_version=retry.version if retry else None,
        retry_line=steps,
        retry_boards=[*map(visible, boards)],
        losing_move_was=assessment.losing_move_was,
        chances=[(turn.version, percent / 100) for turn, percent in zip(line, assessment.percents, strict=False)],
        decisions=[
            Decision(
                line[each.index + 1].version,
                line[each.index].version,
                each.mark,
                each.better,
                each.loss,
                Why.of(each.why) if each.why else None,
            )
            for each in assessment.marks
        ],
        accuracy=assessment.accuracy,
        missed_way=assessment.missed_way,
        full_strength=findings.full_strength,
    )
