"""A table as its player knows it. It is built only from what has been face up, so it cannot hold a hidden card."""

from dataclasses import dataclass
from functools import cached_property

from klondike.engine.knowledge import Knowledge
from klondike.errors import IllegalAction
from klondike.game.view import BoardView
from klondike.library import pictures
from klondike.library.notation import parse
from klondike.rules.board import Board
from klondike.rules.cards import RANK, Card, Cards, spoken
from klondike.rules.moves import can_draw, legal_moves
from klondike.rules.options import Rules
from klondike.rules.steps import DRAW, FOUNDATIONS, Move, Step


@dataclass(frozen=True)
class View:
    """In every pile the top card is last. The stock is in the order of drawing, with None for each unseen card."""

    rules: Rules
    face_down: tuple[int, ...]  # For each of the seven columns.
    face_up: tuple[Cards, ...]
    foundations: tuple[Card | None, ...]  # The top card of each.
    waste: Cards
    stock: tuple[Card | None, ...]
    trip: int  # Which pass through the stock this is, from 1.
    score: int

    @classmethod
    def of(cls, board: BoardView, rules: Rules, trip: int, score: int, before: "View | None" = None) -> "View":
        """`before` is an earlier view of the same attempt, from which the order of the stock is remembered."""
        # Cards leave only from the waste, so the stock is always the end of the earlier waste and stock together.
        known = (None,) * board.stock + ((*before.waste, *before.stock) if before else ())
        stock = known[len(known) - board.stock :]
        down, up = tuple(each.down for each in board.tableau), tuple(each.up for each in board.tableau)
        return cls(rules, down, up, board.foundations, board.waste, stock, trip, score)

    @property
    def cards_home(self) -> int:
        return sum(RANK[top] for top in self.foundations if top)

    @property
    def won(self) -> bool:
        return self.cards_home == 52

    @cached_property
    def legal_moves(self) -> tuple[Step, ...]:
        """Moves to a foundation come first, written with `f`. Then come moves to columns, and last the draw."""
        # What lies face down has no bearing on what is legal.
        board = Board(
            (), self.face_up, (*self.waste, *[""] * len(self.stock)), len(self.waste), self.foundations, self.trip
        )
        targets = legal_moves(board).items()
        home = [Move(card, "f") for card, piles in targets if piles[0] in FOUNDATIONS]
        across = [Move(card, pile) for card, piles in targets for pile in piles if pile not in FOUNDATIONS]
        return () if self.won else (*home, *across, *[DRAW] * can_draw(board, self.rules))

    def turns_up_a_card(self, move: Step) -> bool:
        """Whether the move would turn up a face-down card in a column."""
        columns = zip(self.face_down, self.face_up, strict=True)
        return isinstance(move, Move) and any(down and up[0] == move.card for down, up in columns)

    def move(self, text: str) -> Step:
        """Reads a move. A card alone goes to its foundation if it can, and otherwise to the first column that fits."""
        if not isinstance(typed := parse(text), str):
            return typed
        for move in self.legal_moves:
            if isinstance(move, Move) and move.card == typed:
                return move
        raise IllegalAction(f"The {spoken(typed)} has nowhere to go.")

    @property
    def knowledge(self) -> Knowledge:
        """The same, as the engine takes it."""
        down, talon = tuple((None,) * count for count in self.face_down), (*self.waste, *self.stock)
        trip, rules = self.trip if self.rules.passes else 1, Rules(self.rules.draw, passes=self.rules.passes)
        return Knowledge(down, self.face_up, talon, len(self.waste), self.foundations, trip, rules)

    def __str__(self) -> str:
        return pictures.as_text(self._rows())

    def _repr_svg_(self) -> str:
        """A notebook draws this."""
        return pictures.as_svg(self._rows())

    def _rows(self) -> pictures.Table:
        columns = [(None,) * down + up for down, up in zip(self.face_down, self.face_up, strict=True)]
        return pictures.Table(len(self.stock), self.waste[-self.rules.draw :], self.foundations, columns)
