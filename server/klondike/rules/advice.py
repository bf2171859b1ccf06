"""The most useful next step, judged by eye rather than by a solver."""

from collections.abc import Collection
from itertools import islice

from klondike.rules.board import Board
from klondike.rules.cards import RANK, Card
from klondike.rules.dead_ends import arrangements, hope, offered_cards, without_talon
from klondike.rules.moves import legal_moves, openings
from klondike.rules.options import Rules
from klondike.rules.shortcuts import foundation_moves
from klondike.rules.steps import DRAW, Move, Step

SEARCH_LIMIT = 1000


def useful_step(board: Board, rules: Rules, taken_back: Collection[Card] = ()) -> Step | None:
    """None if nothing helps.

    Following the advice never loops. Each step gains something for good (a card turned up or taken from the waste),
    or is on a shortest way to such a gain, or sends up a card that has never been `taken_back`. Only when no gain is
    left does it head for the fullest foundations.
    """
    fresh = [move for move in foundation_moves(board) if move.card not in taken_back]
    lowest = min(fresh, key=lambda move: RANK[move.card], default=None)
    if lowest and RANK[lowest.card] <= 2:
        return lowest
    return _best_turn_up(board) or lowest or _way_on(board, rules)


def _best_turn_up(board: Board) -> Move | None:
    """Uncover the column that hides the most."""
    moves = legal_moves(board)
    hiding = [(len(down), up[0]) for down, up in zip(board.down, board.up, strict=True) if down and up[0] in moves]
    if not hiding:
        return None
    _, card = max(hiding)
    return Move(card, moves[card][0])


def _way_on(board: Board, rules: Rules) -> Step | None:
    top, offered = board.waste_top, set(offered_cards(board, rules))
    if hope(board, offered) is None:
        return None
    fullest, way_to_fullest = board.foundation_cards, None
    for other, first in islice(arrangements(without_talon(board)), SEARCH_LIMIT):
        wanted, _ = openings(other.up, other.foundations)
        if other.down != board.down or not offered.isdisjoint(wanted):
            return first or (Move(top, wanted[top][0]) if top in wanted else DRAW)
        if other.foundation_cards > fullest:
            fullest, way_to_fullest = other.foundation_cards, first
    return way_to_fullest
