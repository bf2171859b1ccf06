"""Whole games to play in tests, found by following the plain advice."""

from functools import cache

import msgspec

from klondike.rules.advice import useful_step
from klondike.rules.board import Board
from klondike.rules.deals import numbered
from klondike.rules.options import Rules

# Deals that the advice wins, by draw, shortest first.
WINNABLE = {1: [80, 3, 98, 47, 92], 3: [44, 28, 110]}


@cache
def advised_game(deal, draw=1):
    """The steps that the advice gives until it has none, and the board where they end."""
    board, rules, steps, taken_back = Board.dealt(numbered(int(deal))), Rules(draw), [], set()
    while step := useful_step(board, rules, taken_back):
        taken_back |= {getattr(step, "card", None)} & set(board.foundations)
        board = board.after(step, draw)
        steps.append(step)
        assert len(steps) < 2000, f"the advice loops on deal {deal}"
    return tuple(steps), board


def winning_line(deal, draw=1):
    """Protocol actions that win a deal from WINNABLE."""
    steps, board = advised_game(deal, draw)
    assert board.is_won
    return list(msgspec.to_builtins(steps))


def two_mistakes():
    """A deal, and actions in draw 3 that shift the stock at move 27 and lose with the wrong Ten at move 33."""
    return 787, *msgspec.to_builtins(advised_game(787, 3)[0][:35])
