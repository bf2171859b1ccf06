"""A position in the numbers that the core works with.

The two cards of one rank and colour are twins, and make a type. Cards are numbered four to a rank from the Aces up,
twins side by side, and the colours change sides from one rank to the next:

    0 AC   1 AS   2 AD   3 AH
    4 2D   5 2H   6 2C   7 2S
    8 3C   9 3S  10 3D  11 3H ...

So card n has the twin n ^ 1, is built on the type of n + 4, and is followed in its suit by (n + 4) ^ 2.
"""

from typing import NamedTuple, TypeAlias

from klondike.rules.board import Board
from klondike.rules.cards import RANKS
from klondike.rules.options import Rules

CARDS = tuple(rank + suit for index, rank in enumerate(RANKS) for suit in ("DHCS" if index % 2 else "CSDH"))
NUMBER = {card: number for number, card in enumerate(CARDS)}

# A plan is a line without its draws, its choice of columns, or its hops from one twin to the other. Each move of a
# plan is a card's number, plus HOME if it goes to its foundation rather than to a column.
Plan: TypeAlias = list[int]
HOME = 64


class Layout(NamedTuple):
    """A column's deepest face-up card is its anchor, and the cards built on that are riders.

    A layout does not say which twin a rider lies on. Whenever that matters, one twin is bare and the rider can hop.
    """

    columns: list[list[int]]  # The face-down cards and the anchor, deepest first.
    riders: list[int]  # A King with nothing beneath it counts as a rider too, since it never needs to move again.
    talon: list[int]
    turned: int
    home: list[int]  # The cards on the foundations.
    draw: int
    recycles: int | None  # How many are left, if they can run out.

    @classmethod
    def of(cls, board: Board, rules: Rules) -> "Layout":
        columns, riders = [], []
        for down, up in zip(board.down, board.up, strict=True):
            anchors = 1 if down or (up and up[0][0] != "K") else 0
            columns.append([NUMBER[card] for card in down + up[:anchors]])
            riders += [NUMBER[card] for card in up[anchors:]]
        recycles = None if rules.passes is None else rules.passes - board.trip
        if recycles is not None and recycles >= len(board.talon):
            recycles = None  # No card takes more than one recycle to reach, so these cannot run out.
        talon, home = [NUMBER[card] for card in board.talon], [NUMBER[card] for card in board.cards_on_foundations()]
        return cls(columns, riders, talon, board.turned, home, rules.draw, recycles)

    def easier(self) -> list["Layout"]:
        """The same cards under laxer rules, laxest first. A loss there is a loss here, and often quicker to prove."""
        laxer = [self._replace(draw=draw, recycles=None) for draw in sorted({1, self.draw})]
        return [layout for layout in laxer if layout != self]
