"""The win rate and CPU time of each level of the engine, on the same deals. Exits with 1 if a target is missed."""

import argparse
import sys
from time import process_time

from klondike.cli.batches import win_rate
from klondike.engine.autoplay import autoplay
from klondike.engine.levels import LEVELS
from klondike.rules.board import Board
from klondike.rules.deals import numbered
from klondike.rules.options import Rules

FIRST = 800_001  # Level 5 was tuned on other deals.
TARGETS = {1: (0.74, 0.5), 3: (0.52, 0.5)}  # For level 5: the win rate, and seconds of CPU for a game.


def measured(draw, level, deals):
    began = process_time()
    boards = (Board.dealt(numbered(deal)) for deal in range(FIRST, FIRST + deals))
    wins = sum(autoplay(board, Rules(draw), LEVELS[level])[1].is_won for board in boards)
    seconds = (process_time() - began) / deals
    print(f"Draw {draw}, level {level}: {1000 * seconds:4.0f} ms a game. {win_rate(wins, deals)}", flush=True)
    return level < 5 or (wins / deals >= TARGETS[draw][0] and seconds <= TARGETS[draw][1])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=4000)
    parser.add_argument("--draws", type=int, nargs="+", default=(1, 3))
    parser.add_argument("--levels", type=int, nargs="+", default=LEVELS)
    given = parser.parse_args()
    met = [measured(draw, level, given.deals) for draw in given.draws for level in given.levels]
    sys.exit(not all(met))
