"""What a player has seen: the only thing that the engine is told."""

from collections.abc import Iterator, Set
from typing import TypeAlias

from msgspec import Struct

from klondike.rules.board import Board
from klondike.rules.cards import DECK, Card, Cards
from klondike.rules.options import Rules
from klondike.rules.steps import Line

Places: TypeAlias = tuple[Card | None, ...]  # None is a card that has never been face up.


class Knowledge(Struct, frozen=True):
    """A board with its unseen cards left out, and the rules that bear on winning."""

    down: tuple[Places, ...]
    up: tuple[Cards, ...]
    talon: Places
    turned: int
    foundations: tuple[Card | None, ...]
    trip: int
    rules: Rules

    @classmethod
    def of(cls, board: Board, rules: Rules, seen: Set[Card] = frozenset()) -> "Knowledge":
        """`seen` has the cards that were face up earlier. A hidden card never moves, so their places are known."""

        def known(cards: Cards) -> Places:
            return tuple([card if card in seen else None for card in cards])

        talon = board.waste + known(board.talon[board.turned :])
        trip, rules = board.trip if rules.passes else 1, Rules(rules.draw, passes=rules.passes)
        return cls(tuple(map(known, board.down)), board.up, talon, board.turned, board.foundations, trip, rules)

    def along(self, line: Line) -> Iterator["Knowledge"]:
        """The knowledge before each step of a line and after its last, for as long as no new card shows."""
        board, unseen = self.imagined()
        seen = set(DECK).difference(unseen)
        yield self
        for step in line:
            board = board.after(step, self.rules.draw)
            if not board.hidden_cards().issuperset(unseen):
                return
            yield Knowledge.of(board, self.rules, seen)

    def imagined(self) -> tuple[Board, Cards]:
        """A board that agrees with this knowledge, and the unseen cards. They fill its gaps in the deck's order."""
        placed = {card for pile in (*self.down, *self.up, self.talon) for card in pile}
        placed |= Board((), (), (), 0, self.foundations).cards_on_foundations()
        unseen = tuple([card for card in DECK if card not in placed])
        spare = iter(unseen)
        *down, talon = (tuple([card or next(spare) for card in pile]) for pile in (*self.down, self.talon))
        return Board(tuple(down), self.up, talon, self.turned, self.foundations, self.trip), unseen
