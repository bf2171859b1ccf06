"""Moves that are made without thought. None of them can be reversed by another, so they never go round in circles."""

from collections.abc import Container

from klondike.engine.samples import Samples
from klondike.rules.board import Board
from klondike.rules.moves import can_draw, legal_moves
from klondike.rules.options import Rules
from klondike.rules.shortcuts import foundation_moves, is_safe
from klondike.rules.steps import COLUMNS, DRAW, FOUNDATIONS, Line, Move


def safe_moves(board: Board, rules: Rules) -> list[Move]:
    """The moves to a foundation that can never cost the game."""
    return [move for move in foundation_moves(board) if is_safe(board, move.card, rules)]


def hasty(samples: Samples) -> Line:
    """Any card that can go up; or else the first move that turns up a card, empties a column or uses the stock."""
    board = samples.board
    if homeward := foundation_moves(board):
        return (homeward[0],)
    moves = legal_moves(board)
    for down, up in zip(board.down, board.up, strict=True):
        if up and up[0] in moves and (down or up[0][0] != "K"):
            return (Move(up[0], moves[up[0]][0]),)
    return _from_the_stock(samples, FOUNDATIONS + COLUMNS)


def gathering(samples: Samples) -> Line:
    """Send one more card to a foundation in a game that is lost, since results are ranked by the cards there."""
    return tuple(foundation_moves(samples.board)[:1]) or _from_the_stock(samples, FOUNDATIONS)


def _from_the_stock(samples: Samples, piles: Container[str]) -> Line:
    """Draw until a new card shows, or until a card fits one of these piles, and then play it."""
    board, rules = samples.board, samples.rules
    for draws in range(2 * len(board.talon) + 1):
        if any(card in samples.unseen for card in board.waste):
            return (DRAW,) * draws
        if (top := board.waste_top) and (targets := legal_moves(board).get(top)) and targets[0] in piles:
            return (*(DRAW,) * draws, Move(top, targets[0]))
        if not can_draw(board, rules):
            break
        board = board.drawn(rules.draw)
    return ()
