"""Carrying out a line's moves of cards from another position, to see whether they still work there."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from klondike.rules.board import Board
from klondike.rules.cards import Card
from klondike.rules.moves import can_draw, legal_moves
from klondike.rules.options import Rules
from klondike.rules.steps import COLUMNS, DRAW, Line, Move, Step


class Rehearsal(NamedTuple):
    line: Line  # The moves that worked, each after the draws that it takes.
    end: Board
    blocked: Move | None  # The first move that did not work.


def rehearse(board: Board, rules: Rules, moves: Iterable[Move], barred: Container[str] = ()) -> Rehearsal:
    """A card may go to any column that accepts it, except the `barred` ones."""
    line: list[Step] = []
    for move in moves:
        draws, shown = within_reach(board, rules).get(move.card, (0, board))
        piles = legal_moves(shown).get(move.card, ())
        piles = tuple(pile for pile in piles if (pile in COLUMNS) == (move.to in COLUMNS) and pile not in barred)
        if not piles:
            return Rehearsal(tuple(line), board, move)
        made = Move(move.card, move.to if move.to in piles else piles[0])
        line += [*[DRAW] * draws, made]
        board = shown.moved(made)
    return Rehearsal(tuple(line), board, None)


def within_reach(board: Board, rules: Rules) -> dict[Card, tuple[int, Board]]:
    """The cards that draws alone bring to the top of the waste, each with the fewest draws and where they lead."""
    tops: dict[Card, tuple[int, Board]] = {}
    for draws in range(2 * len(board.talon) + 2):
        if top := board.waste_top:
            tops.setdefault(top, (draws, board))
        if not can_draw(board, rules):
            break
        board = board.drawn(rules.draw)
    return tops
