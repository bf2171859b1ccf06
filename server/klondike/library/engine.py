"""The fair engine, which is told only what a player has seen."""

from typing import NamedTuple

from klondike.engine.advice import recommend
from klondike.engine.choice import next_line
from klondike.engine.knowledge import Knowledge
from klondike.engine.levels import LEVELS
from klondike.engine.reasons import reason
from klondike.errors import BadRequest
from klondike.library.view import View
from klondike.rules.steps import Line, Step


class Hint(NamedTuple):
    move: Step | None  # None if nothing helps.
    reason: str
    chance: float  # Of winning, from 0 to 1.


class Engine:
    """A player: call it with a view, and it returns its move, or None to give up. Levels run from 1 to 5.

    It plans as far as the next new card, and keeps to its plan, so following it never goes in circles.
    """

    def __init__(self, level: int = 5) -> None:
        if level not in LEVELS:
            raise BadRequest(f"A level is from 1 to 5, not {level}.")
        self.level = level
        self._plan: dict[Knowledge, Line] = {}
        self._advice: tuple[dict[Knowledge, Line], float] = {}, 0

    def __call__(self, view: View) -> Step | None:
        if view.won:
            return None
        if (known := view.knowledge) not in self._plan:
            self._plan = _by_position(known, next_line(known, LEVELS[self.level]))
        return next(iter(self._plan.get(known, ())), None)

    def hint(self, view: View, recycle_cost: int = 0) -> Hint:
        """The coach's advice, as the page gives it. It is the same at every level. `recycle_cost` is in points."""
        if view.won:
            return Hint(None, "The game is won.", 1.0)
        if (known := view.knowledge) not in self._advice[0]:
            found = recommend(known)
            self._advice = _by_position(known, found.line), found.chance
        line, chance = self._advice[0].get(known, ()), self._advice[1]
        return Hint(line[0] if line else None, str(reason(known, line, chance, recycle_cost)), chance)


def _by_position(known: Knowledge, line: Line) -> dict[Knowledge, Line]:
    """What is left of a line in each position along it."""
    return {position: line[index:] for index, position in zip(range(len(line)), known.along(line), strict=False)}
