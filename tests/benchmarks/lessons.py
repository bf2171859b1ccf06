"""What each lesson claims, measured: the engine plays the same deals with the lesson's bad habit, and without it.

Exits with 1 if a habit is not shown to cost wins, or if a lesson's figures are no longer what is measured.
"""

import argparse
import math
import sys
from functools import cache
from itertools import chain
from statistics import mean, stdev

from klondike.engine.candidates import candidates
from klondike.engine.choice import next_line
from klondike.engine.knowledge import Knowledge
from klondike.engine.levels import LEVELS
from klondike.features.coach.syllabus import WIN_RATES
from klondike.rules.board import Board
from klondike.rules.cards import KINGS
from klondike.rules.deals import numbered
from klondike.rules.moves import legal_moves
from klondike.rules.options import Rules
from klondike.rules.steps import COLUMNS, DRAW, Move

FIRST = 900_001
LEVEL = LEVELS[4]


def moves_of(board):
    """Those that take a card forward: none from a foundation, and no hop to an equal place."""
    for card, piles in legal_moves(board).items():
        column = board.column_of(card)
        is_head = column is not None and board.up[column][0] == card and (board.down[column] or card not in KINGS)
        if card == board.waste_top or is_head or piles[0] not in COLUMNS:
            yield Move(card, piles[0])


def hidden_under(board, move):
    column = board.column_of(move.card)
    return len(board.down[column]) if column is not None and board.up[column][0] == move.card else 0


def turn_ups(board):
    found = [move for move in moves_of(board) if hidden_under(board, move)]
    return sorted(found, key=lambda move: hidden_under(board, move)) if len(found) > 1 else []


# A habit is given the board and whether the stock has been seen, and names the moves that it cannot resist.
def none(board, stock_is_seen):
    return []


def playing_before_looking(board, stock_is_seen):
    return [] if stock_is_seen else moves_of(board)


def playing_each_stock_card(board, stock_is_seen):
    return [move for move in moves_of(board) if stock_is_seen and move.card == board.waste_top]


def shallowest_first(board, stock_is_seen):
    return turn_ups(board)[:1] * stock_is_seen


def deepest_first(board, stock_is_seen):
    return turn_ups(board)[-1:] * stock_is_seen


def sending_each_card_up(board, stock_is_seen):
    return [move for move in moves_of(board) if move.to not in COLUMNS]


def never_taking_back(board, stock_is_seen):
    return sending_each_card_up(board, stock_is_seen)


def taking_the_first_king(board, stock_is_seen):
    return [move for move in moves_of(board) if move.card in KINGS and move.to in COLUMNS]


# By lesson: the draw, the bad habit, and what it is compared with.
TRIALS = {
    "look": (1, playing_before_looking, none),
    "deepest": (1, shallowest_first, deepest_first),
    "places": (1, playing_each_stock_card, none),
    "kings": (1, taking_the_first_king, none),
    "foundations": (3, never_taking_back, sending_each_card_up),
    "shift": (3, playing_each_stock_card, none),
}


def planned(knowledge, habit):
    """One who never takes a card back plays the shortest line that does without, if the engine's line does not."""
    line, (board, _) = next_line(knowledge, LEVEL), knowledge.imagined()
    if habit is not never_taking_back or board.face_down < 2:  # An ending is solved, and has no candidates.
        return line
    others = (each.line for each in candidates(board, knowledge.rules, None not in knowledge.talon, LEVEL.positions))
    home = board.cards_on_foundations()
    allowed = (each for each in chain([line], others) if all(step == DRAW or step.card not in home for step in each))
    return next(allowed, ())


@cache
def wins(deal, draw, habit):
    """The habit moves each card once at most, or it would undo for ever what the engine takes back."""
    board, rules, seen, moved, plan = Board.dealt(numbered(deal)), Rules(draw), set(), set(), []
    while not board.is_won:
        seen.update(board.waste)
        urges = (move for move in habit(board, seen.issuperset(board.talon)) if move.card not in moved)
        if board.face_down and (urge := next(urges, None)):
            moved.add(urge.card)
            plan = plan if plan[:1] == [urge] else [urge]
        elif not (plan := plan or list(planned(Knowledge.of(board, rules, seen), habit))):
            return False
        board = board.after(plan.pop(0), draw)
    return True


def measured(lesson, deals):
    draw, *habits = TRIALS[lesson]
    bad, good = ([wins(deal, draw, habit) for deal in range(FIRST, FIRST + deals)] for habit in habits)
    gains = [one - other for one, other in zip(good, bad, strict=True)]
    gain, margin = mean(gains), 1.96 * stdev(gains) / math.sqrt(deals)
    print(
        f"{lesson:12} draw {draw}: {mean(good):.1%} without the habit, {mean(bad):.1%} with it."
        f" It costs {100 * gain:.1f} ± {100 * margin:.1f} points.",
        flush=True,
    )
    claimed_draw, without, having = WIN_RATES[lesson]
    return gain > margin and claimed_draw == draw and abs(without - having - gain) < margin


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--lessons", nargs="+", choices=TRIALS, default=TRIALS)
    given = parser.parse_args()
    met = [measured(lesson, given.deals) for lesson in given.lessons]
    sys.exit(not all(met))
