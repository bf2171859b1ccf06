"""Another try at a slip or a mistake, from its review or from the queue in which mistakes come back."""

from typing import NamedTuple

import msgspec
from msgspec import Struct

from klondike.engine.explanations import Explanation
from klondike.engine.judging import Mark
from klondike.engine.knowledge import Knowledge
from klondike.errors import NotFound
from klondike.features.coach.exercises import Exercise, Exercises, Verdict
from klondike.features.deals import Deals
from klondike.features.history.outlines import Outlines
from klondike.game.training import Try, exercise_at, is_due
from klondike.rules.steps import Line
from klondike.runtime.context import Context
from klondike.store.databases.base import Row
from klondike.store.queries import coaching

LONGEST_QUEUE = 100  # Older mistakes join it as these are put right.


class Place(Struct, frozen=True):
    """A move in one of the player's games."""

    game: str
    attempt: int
    version: int


class Retry(Struct, tag="retry"):
    exercise: Exercise
    mark: Mark
    loss: float
    versions: list[int]  # Those of all the attempt's slips and mistakes, in order.


class Mistakes(Struct, tag="mistakes"):
    due: list[Place]  # Newest game first.
    resting: int  # How many were missed lately, and will come back.


class _Fault(NamedTuple):
    deal: str
    knowledge: Knowledge
    played: Line
    explanation: Explanation
    row: Row
    versions: list[int]


class Retries:
    def __init__(self, context: Context, outlines: Outlines, deals: Deals, exercises: Exercises) -> None:
        self._context, self._store, self._outlines, self._exercises = context, context.store, outlines, exercises
        self._access, self._showings = deals.access, deals.showings

    async def open(self, player: str, place: Place) -> Retry:
        """A Retry shows the player the deal, as its review does."""
        deal, knowledge, played, explanation, row, versions = await self._fault(player, place)
        await self._showings.note(player, deal, "review")
        return Retry(Exercise.of(knowledge, played, explanation), row.mark, row.loss / 100, versions)

    async def judge(self, player: str, place: Place, line: Line, from_memory: bool) -> Verdict:
        """Only a good line `from_memory` takes a mistake off the queue. An empty line gives up."""
        fault = await self._fault(player, place)
        verdict = await self._exercises.judge(player, fault.knowledge, line, fault.explanation.line)
        await self._showings.note(player, fault.deal, "review")
        if fault.row.mark == "mistake" and (verdict.outcome != "going" or not line):
            solved = from_memory and verdict.outcome == "good"
            await self._exercises.note(player, place.game, exercise_at(place.attempt, place.version), solved)
        return verdict

    async def queue(self, player: str) -> Mistakes:
        unsolved = await self._store.read(coaching.unsolved_mistakes, player, LONGEST_QUEUE)
        withheld = await self._access.closed_or_todays(player, {row.deal for row in unsolved})
        rows, now = [row for row in unsolved if row.deal not in withheld], self._context.clock()
        due = [row for row in rows if is_due(None if row.at is None else Try("", row.at, row.solved), now)]
        return Mistakes([Place(row.game, row.attempt, row.version) for row in due], len(rows) - len(due))

    async def _fault(self, player: str, place: Place) -> _Fault:
        async with self._outlines.of(place.game) as outline:
            end = (await self._access.ended(player, outline, place.attempt)).end
            turn = next((turn for turn in end.line() if turn.version == place.version), None)
            seen = outline.seen(place.version - 1)
        found = await self._store.read(coaching.faults_in, [place.game])
        rows = {row.version: row for row in found if row.attempt == place.attempt}
        if not (turn and turn.before and (row := rows.get(place.version))):
            raise NotFound("No review has marked that move as a slip or a mistake.")
        explanation = msgspec.json.decode(row.explanation, type=Explanation)
        knowledge = Knowledge.of(turn.before.board, end.rules, seen)
        return _Fault(end.dealt.deal, knowledge, turn.steps, explanation, row, list(rows))
