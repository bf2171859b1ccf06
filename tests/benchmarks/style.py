"""How a player fares who follows every hint: wins, and the moves, passes and score of a win.

Exits with 1 if a target is missed.
"""

import argparse
import sys
from statistics import median
from time import process_time

from klondike.cli.batches import win_rate
from klondike.engine.autoplay import autoplay
from klondike.engine.levels import COACH
from klondike.rules.board import Board
from klondike.rules.deals import numbered
from klondike.rules.options import Rules
from klondike.rules.scoring import points_for

FIRST = 800_001  # The coach was tuned on other deals.
TARGETS = {1: (0.66, 180), 3: (0.46, 180)}  # By draw: the least win rate, and the most moves in a median win.


def score_of(line, board, rules):
    points = 0
    for step in line:
        points, board = max(0, points + points_for(board, step, rules)), board.after(step, rules.draw)
    return points


def measured(draw, deals):
    rules, wins, began = Rules(draw), [], process_time()
    for deal in range(FIRST, FIRST + deals):
        board = Board.dealt(numbered(deal))
        line, end = autoplay(board, rules, COACH)
        if end.is_won:
            wins.append((len(line), end.trip, score_of(line, board, rules)))
    moves, passes, score = map(median, zip(*wins, strict=True))
    print(f"Draw {draw}: {1000 * (process_time() - began) / deals:.0f} ms a game. {win_rate(len(wins), deals)}")
    print(f"  The median win takes {moves:.0f} moves and {passes:.0f} passes, for {score:.0f} points.", flush=True)
    return len(wins) / deals >= TARGETS[draw][0] and moves <= TARGETS[draw][1]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--draws", type=int, nargs="+", default=(1, 3))
    given = parser.parse_args()
    met = [measured(draw, given.deals) for draw in given.draws]
    sys.exit(not all(met))
