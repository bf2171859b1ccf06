"""How often a weaker program solves puzzles, by their first rating. Exits with 1 if the bands are out of order.

The program takes no part in seeding. It imagines a few short random lines, plays one if it turns up a card, and
otherwise makes a random move and looks again.
"""

import random
import sys
import time
from statistics import mean, median

from klondike.engine.puzzles.lines import plays
from klondike.game.ways import has_way
from tests.support.puzzles import cut

PUZZLES, TRIES = 200, 10  # In each draw, and at each puzzle.
LINES, DEPTH, MOVES = 4, 4, 6
BANDS = range(1000), range(1000, 1200), range(1200, 1400), range(1400, 9999)


def stumbles_on_a_way(board, draw, chance):
    for _ in range(DEPTH):
        if not (options := [*plays(board, draw)]):
            return False
        if any(play.turns_up for play in options):
            return True
        board = chance.choice(options).after
    return False


def solves(board, draw, chance, judgements):
    for _ in range(MOVES):
        if any(stumbles_on_a_way(board, draw, chance) for _ in range(LINES)):
            return True
        board, began = chance.choice([*plays(board, draw)]).after, time.process_time()
        goes_on = has_way(board, draw)
        judgements.append(1000 * (time.process_time() - began))
        if not goes_on:
            break
    return False


def in_order(draw):
    began, chance, judgements = time.process_time(), random.Random(draw), []
    found = [cut(draw, number) for number in range(1000, 1000 + PUZZLES)]
    print(f"Draw {draw}: {(time.process_time() - began) / PUZZLES:.2f} s of CPU to cut a puzzle")
    rates = []
    for band in BANDS:
        some = [each for each in found if each.seed in band]
        rates.append(mean(solves(each.board, draw, chance, judgements) for each in some for _ in range(TRIES)))
        print(f"    rated from {min(each.seed for each in some)}: {rates[-1]:.0%} solved, of {len(some)} puzzles")
    print(f"    the hardest is rated {max(each.seed for each in found)}")
    print(f"    judging a move: median {median(judgements):.1f} ms, worst {max(judgements):.1f} ms")
    return rates == sorted(rates, reverse=True)


if __name__ == "__main__":
    ordered = [in_order(draw) for draw in (1, 3)]
    sys.exit(not all(ordered))
