"""How hard a deal is, by how the levels fare on it."""

from typing import Literal, TypeAlias, get_args

from klondike.engine.autoplay import autoplay
from klondike.engine.levels import LEVELS
from klondike.rules.board import Board
from klondike.rules.options import Rules

Grade: TypeAlias = Literal["easy", "medium", "hard", "expert"]
GRADES: tuple[Grade, ...] = get_args(Grade)

_BY_WINS: tuple[Grade, ...] = ("expert", "hard", "medium", "medium", "easy")


def grade_of(board: Board, rules: Rules) -> Grade:
    """The grade of a winnable deal depends on how many of the four quick levels win it."""
    return _BY_WINS[sum(autoplay(board, rules, LEVELS[level])[1].is_won for level in (1, 2, 3, 4))]
