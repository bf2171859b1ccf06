"""Whether accuracy over 20 games orders the engine's five levels. Exits with 1 if it does not.

Each level plays the same deals, and each game is assessed as a player's is. Sets of 20 are drawn from those games,
separately for each level, since two players would not have met the same deals. It also prints each level's mean luck,
which should be near 0 however well a level plays.
"""

import argparse
import math
import random
import sys
from itertools import pairwise
from statistics import mean, stdev

from klondike.engine.assessment import Position, assess
from klondike.engine.autoplay import autoplay
from klondike.engine.levels import LEVELS
from klondike.features.coach.background import LATEST_GAMES
from klondike.rules.board import Board
from klondike.rules.cards import DECK
from klondike.rules.deals import numbered
from klondike.rules.options import Rules

FIRST = 950_001
SETS = 2000


def assessed(deal, rules, level):
    board, seen, line = Board.dealt(numbered(deal)), set(), []
    for step in (*autoplay(board, rules, LEVELS[level])[0], None):
        seen = seen | set(DECK) - board.hidden_cards()
        line.append(Position(board, seen, (step,) if step else ()))
        board = board.after(step, rules.draw) if step else board
    return assess(line, rules, None, lambda: True)


def accuracy(games):
    return sum(game.best for game in games) / sum(game.weight for game in games)


def is_ordered(draw, games):
    """`games` has each level's assessments, weakest first."""
    chance = random.Random(draw)
    sets = [[accuracy(chance.choices(some, k=LATEST_GAMES)) for _ in range(SETS)] for some in games]
    ahead = [mean(low < high for low, high in zip(*pair, strict=True)) for pair in pairwise(sets)]
    for level, some, figures, share in zip(LEVELS, games, sets, [None, *ahead], strict=True):
        luck = [game.luck for game in some]
        print(
            f"Draw {draw}, level {level}: accuracy {accuracy(some):.1%} ± {1.96 * stdev(figures):.1%} over 20 games."
            f" Luck {mean(luck):+.2f} ± {1.96 * stdev(luck) / math.sqrt(len(luck)):.2f} a game."
            + (f" Ahead of level {level - 1} in {share:.0%} of sets." if share is not None else ""),
            flush=True,
        )
    return all(share > 0.5 for share in ahead)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=40)
    parser.add_argument("--draws", type=int, nargs="+", default=(1, 3))
    given = parser.parse_args()
    deals = range(FIRST, FIRST + given.deals)
    met = [
        is_ordered(draw, [[assessed(deal, Rules(draw), level) for deal in deals] for level in LEVELS])
        for draw in given.draws
    ]
    sys.exit(not all(met))
