"""A position to be played well, in a Retry or a lesson. The page moves the cards, and the server judges the line."""

from msgspec import Struct

from klondike.engine.claims import paragraph
from klondike.engine.exercises import Outcome, legal_line
from klondike.engine.explanations import Explanation
from klondike.engine.knowledge import Knowledge, Places
from klondike.errors import Unauthorized
from klondike.features.coach.assessments import Why
from klondike.game.training import Training, Tried, is_due, training_id
from klondike.game.view import BoardView, visible
from klondike.phrases import Phrase
from klondike.rules.options import Rules
from klondike.rules.steps import Line
from klondike.runtime import jobs
from klondike.runtime.cancelling import forbid_cancelling
from klondike.runtime.context import Context
from klondike.runtime.tasks import with_retries


class Exercise(Struct, rename={"trip": "pass"}):
    rules: Rules
    trip: int
    board: BoardView
    stock: Places  # In draw order, with None for a card that the player had not seen.
    played: Line  # The move to do better than.
    why: Why

    @classmethod
    def of(cls, knowledge: Knowledge, played: Line, found: Explanation) -> "Exercise":
        board, stock = visible(knowledge.imagined()[0]), knowledge.talon[knowledge.turned :]
        return cls(knowledge.rules, knowledge.trip, board, stock, played, Why.of(found))


class Verdict(Struct, tag="verdict"):
    outcome: Outcome
    loss: float
    cost: Phrase


class Exercises:
    def __init__(self, context: Context) -> None:
        self._context, self._store = context, context.store

    async def judge(self, player: str, knowledge: Knowledge, line: Line, better: Line) -> Verdict:
        if not line:
            return Verdict("going", 0, paragraph(()))
        line = legal_line(knowledge, line)
        outcome, loss, cost = await self._context.quick_solver.run(player, jobs.verdict_on, knowledge, line, better)
        return Verdict(outcome, loss, paragraph(cost))

    async def note(self, player: str, subject: str, exercise: str, solved: bool) -> None:
        """Only a try at an exercise that is due is stored, so a resend or a second tab adds nothing."""

        async def attempt() -> None:
            if not (owner := await self._context.player_now(player)):
                raise Unauthorized("This player is gone. Say hello again.")
            before = await self._store[Training].fresh(stream := training_id(owner.id, subject))
            if is_due(before.tries.get(exercise) if before else None, self._context.clock()):
                await self._store.log.append(self._context.evolve(Training, stream, before, Tried(exercise, solved)))

        forbid_cancelling()
        await with_retries(attempt)
