"""What there is to choose between: the ways to see one more card.

Single moves cannot be compared fairly. With hindsight, putting a choice off never loses, so the idlest move would win.
"""

from collections.abc import Iterator
from typing import NamedTuple

from klondike.rules.board import Board
from klondike.rules.options import Rules
from klondike.rules.steps import DRAW, Line
from klondike.solver.layout import Layout, Plan
from klondike.solver.lines import followed
from klondike.solver.search import Search

MOST_POSITIONS = 5000  # How many are tried in search of a first candidate.


class Candidate(NamedTuple):
    line: Line
    after: Board

    @classmethod
    def of(cls, plan: Plan, board: Board, rules: Rules) -> "Candidate":
        """A plan that turns up no card in a column ends with a draw."""
        line, after = followed(plan, board, rules)
        return cls(line, after) if after.down != board.down else cls((*line, DRAW), after.drawn(rules.draw))


def candidates(board: Board, rules: Rules, stock_is_seen: bool, positions: int) -> Iterator[Candidate]:
    """Each way to turn up a card, shortest first. Until the stock has been seen, a draw is such a way too.

    Once it has found one, it looks through no more than `positions` positions.
    """
    layout = Layout.of(board, rules)
    if not stock_is_seen:
        layout = layout._replace(talon=layout.talon[: board.turned], recycles=0)
    search = Search(layout, 1 << 20)
    for plan, _ in search.ways(search.start, positions, MOST_POSITIONS, not stock_is_seen):
        yield Candidate.of(plan, board, rules)
