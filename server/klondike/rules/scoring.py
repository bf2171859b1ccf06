"""Standard points, which every game keeps, and the score that each scoring shows."""

from klondike.rules.board import Board
from klondike.rules.options import Rules
from klondike.rules.steps import COLUMNS, Move, Step

PENALTY, PENALTY_EVERY_MS = 2, 10_000  # What time costs under timed scoring.
STAKE = 52  # What a deal costs under Vegas scoring.


def points_for(board: Board, step: Step, rules: Rules) -> int:
    """What a step on this board gains or costs."""
    if not isinstance(step, Move):
        return 0 if board.stock_size else -recycle_cost(board, rules)
    if step.card in board.foundations:
        return -15
    column = board.column_of(step.card)
    turns_up = column is not None and board.up[column][0] == step.card and bool(board.down[column])
    landing = 10 if step.to not in COLUMNS else 5 if column is None else 0
    return landing + 5 * turns_up


def recycle_cost(board: Board, rules: Rules) -> int:
    return 100 if rules.draw == 1 else 20 if board.trip >= 3 else 0


def score_lost_by_recycling(board: Board, points: int, elapsed_ms: int, rules: Rules) -> int:
    """It may be less than `recycle_cost`: points never fall below 0, and Vegas scoring does not count them."""
    after = max(0, points - recycle_cost(board, rules))
    return score(board, points, elapsed_ms, rules) - score(board, after, elapsed_ms, rules)


def score(board: Board, points: int, elapsed_ms: int, rules: Rules) -> int:
    return points if rules.scoring == "standard" else score_with(board.foundation_cards, points, elapsed_ms, rules)


def score_with(cards: int, points: int, elapsed_ms: int, rules: Rules) -> int:
    """The score that is shown with this many cards on the foundations."""
    if rules.scoring == "vegas":
        return 5 * cards - STAKE
    if rules.scoring == "timed":
        seconds = elapsed_ms // 1000
        bonus = 700_000 // seconds if cards == 52 and seconds >= 30 else 0
        return max(0, points - PENALTY * (elapsed_ms // PENALTY_EVERY_MS)) + bonus
    return points
