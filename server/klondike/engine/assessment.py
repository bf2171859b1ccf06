"""The engine's part of a review. It hands the judge only what the player had seen at each move."""

from collections.abc import Callable, Sequence, Set
from itertools import zip_longest
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from klondike.engine.explanations import Explanation, explain
from klondike.engine.habits import hasty
from klondike.engine.judging import SLIP, Judge, Mark
from klondike.engine.knowledge import Knowledge
from klondike.engine.levels import LEVELS
from klondike.engine.samples import Samples
from klondike.game.attempts import Outline
from klondike.rules.board import Board
from klondike.rules.cards import Card
from klondike.rules.options import Rules
from klondike.rules.steps import Line, Step

Blame: TypeAlias = Literal["mistake", "bad_luck"]

MOST_POSITIONS = 600  # No more are judged, besides the losing move. This bounds what a review stores.
# Losing the whole chance counts as this many decisions, or the many easy ones would drown the one that lost the game.
WHOLE_CHANCE = 10


class Position(NamedTuple):
    board: Board
    seen: Set[Card]  # The cards that the player had seen when they moved on from here.
    played: Line  # The steps that they made. The last position has none.


class Marked(Struct, array_like=True):
    index: int  # The index of the position in which the player had to decide.
    mark: Mark
    loss: float = 0
    better: Step | None = None
    why: Explanation | None = None  # For a slip or a mistake.


class Assessment(Struct, omit_defaults=True):
    percents: bytes  # The chance in each position that there was time to judge.
    marks: list[Marked]
    losing_move_was: Blame | None
    luck: float | None = None  # The chance that new cards added, less what they took. Release 0.1 did not store it.
    missed_way: bool = False  # Whether the player stopped with no obvious move left, though there was a way on.

    @property
    def best(self) -> int:
        return sum(each.mark == "best" for each in self.marks)

    @property
    def weight(self) -> int:
        """The number of decisions, in which a poor one counts by the share of the chance that it lost."""
        shares = [100 * each.loss / self.percents[each.index] for each in self.marks if each.loss]
        return self.best + sum(max(1, round(WHOLE_CHANCE * share)) for share in shares) + WHOLE_CHANCE * self.missed_way

    @property
    def accuracy(self) -> float | None:
        return round(self.best / self.weight, 3) if self.weight else None


def positions_in(outline: Outline, attempt: int) -> list[Position]:
    end = outline.attempt(attempt).end
    line, seen = end.line(), set[str]()
    positions = []
    for turn, then in zip_longest(line, line[1:]):
        if (more := outline.seen(then.version - 1 if then else end.version)) != seen:
            seen = more  # Positions share an unchanged set, which keeps a long game small when it is pickled.
        positions.append(Position(turn.board, seen, then.steps if then else ()))
    return positions


def assess(
    line: Sequence[Position], rules: Rules, losing_index: int | None, has_time: Callable[[], bool]
) -> Assessment:
    judge, percents, marks = Judge(), bytearray(), []
    luck, expected, missed_way = 0.0, None, False
    for index, (board, seen, played) in enumerate(line[:MOST_POSITIONS]):
        if not has_time():
            break
        knowledge = Knowledge.of(board, rules, seen)
        percents.append(round(100 * (chance := judge.chance(knowledge))))
        luck += 0 if expected is None else chance - expected
        if played:
            judged = judge.judge(knowledge, played)
            expected = judged.chance
            if judged.mark:
                why = explain(knowledge, played, judged.line) if judged.loss else None
                marks.append(Marked(index, judged.mark, judged.loss, judged.better, why))
        else:
            missed_way = chance >= SLIP and not board.is_won and not hasty(Samples(knowledge, LEVELS[1]))
    blame: Blame | None = None
    if losing_index:
        board, seen, played = line[losing_index - 1]
        blame = "mistake" if judge.judge(Knowledge.of(board, rules, seen), played).mark == "mistake" else "bad_luck"
    return Assessment(bytes(percents), marks, blame, round(luck, 2), missed_way)
