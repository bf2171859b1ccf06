"""Whether a chance that is shown is true: the coach plays deals out, and its chances are set against the outcomes.

With --fit it prints the weights for `engine/chance.py` instead, from other deals. Exits with 1 if a tenth is off by
more than 7 points.
"""

import argparse
import math
import random
import sys
from itertools import groupby
from statistics import mean

from klondike.engine.autoplay import turns
from klondike.engine.chance import chance_after, signs
from klondike.engine.levels import COACH, LEVELS
from klondike.rules.board import Board
from klondike.rules.deals import numbered
from klondike.rules.options import Rules

LIMITS = (1, 2, 3, 3, 5)  # Taken in turn, where passes are limited.
FITTED_FROM, CHECKED_FROM = 600_001, 700_001
TOLERANCE = 0.07
EVERY = 4  # Of a game's positions. Its neighbours say much the same.


def starting_position(deal, rules):
    """Half are left by a beginner. They have the poor chances that the coach's own games seldom reach."""
    board = Board.dealt(numbered(deal))
    if deal // 20 % 2:
        return [board, *(after for *_, after in turns(board, rules, LEVELS[1]))][
            : random.Random(deal).randrange(12, 52)
        ][-1]
    return board


def observed(draw, limited, deals, measure):
    """For positions of the coach's games, a measure of its choice there, whether the game was won, and the deal."""
    for deal in deals:
        rules = Rules(draw, passes=LIMITS[deal % len(LIMITS)] if limited else None)
        played = list(turns(starting_position(deal, rules), rules, COACH))
        for knowledge, line, _ in played[deal % EVERY :: EVERY]:
            after, unseen = knowledge.imagined()
            if len(unseen) > 1:
                for step in line:
                    after = after.after(step, rules.draw)
                yield measure(knowledge, after), played[-1][2].is_won, deal


def fitted(rows):
    """Logistic regression, by Newton's method on one weight at a time."""
    weights = [0.0] * len(rows[0][0])
    for index in list(range(len(weights))) * 150:
        slope = bend = 0
        for values, won, _ in rows:
            chance = 1 / (1 + math.exp(-sum(weight * value for weight, value in zip(weights, values, strict=True))))
            slope += (won - chance) * values[index]
            bend += chance * (1 - chance) * values[index] ** 2
        weights[index] += slope / bend if bend else 0
    return tuple(round(weight, 2) for weight in weights)


def worst_tenth(rows):
    errors = []
    for tenth in range(10):
        if some := [row for row in rows if round(100 * row[0]) // 10 == tenth]:
            shown, won = mean(row[0] for row in some), mean(row[1] for row in some)
            by_game = [sum(row[1] - won for row in game) for _, game in groupby(some, key=lambda row: row[2])]
            margin = 1.96 * math.hypot(*by_game) / len(some)  # The positions of a game share its outcome.
            print(f"  {10 * tenth:2} to {10 * tenth + 9}%: shown {shown:.1%}, won {won:.1%} ± {margin:.1%}", end="")
            print(f", in {len(some)} positions of {len(by_game)} games", flush=True)
            errors.append(abs(shown - won))
    return max(errors)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--deals", type=int, default=4000)
    parser.add_argument("--first", type=int, default=CHECKED_FROM, help="the first deal to check")
    parser.add_argument("--draws", type=int, nargs="+", default=(1, 3))
    parser.add_argument("--limited", action="store_true", help="with pass limits")
    given, worst = parser.parse_args(), 0
    for draw in given.draws:
        print(f"Draw {draw}", flush=True)
        if given.fit:
            print(
                " ",
                fitted(list(observed(draw, given.limited, range(FITTED_FROM, FITTED_FROM + given.deals), signs))),
                flush=True,
            )
        else:
            deals = range(given.first, given.first + given.deals)
            worst = max(worst, worst_tenth(list(observed(draw, given.limited, deals, chance_after))))
    sys.exit(worst > TOLERANCE)
