"""How soon a rating finds a player's strength, and what a second identity can add to it."""

import random
import sys
from statistics import mean, median

from klondike.game.rating import HOUSE_RATINGS
from tests.support.duellists import alone, club, earned, farmed, farmed_in_step, one_ace_farm

RUNS, STRENGTHS = 300, range(1100, 2000, 100)


def settled(name, players):
    errors = sorted(abs(player.rating.points - player.strength) for player in players)
    provisional = mean(player.rating.provisional for player in players)
    print(f"{name}: off by a median of {median(errors):.0f}, and {errors[len(errors) * 9 // 10]} at the 90th", end=" ")
    print(f"percentile; {provisional:.0%} provisional")


if __name__ == "__main__":
    chance = random.Random(0)
    for duels in (10, 30):
        settled(f"{duels} duels, alone", [alone(each, chance, duels) for each in STRENGTHS for _ in range(RUNS // 3)])
        settled(
            f"{duels} duels, a new club", [each for _ in range(RUNS // 3) for each in club(STRENGTHS, chance, duels)]
        )
    for name, gain in {
        "one second identity": lambda: farmed(chance, fresh_accounts=False),
        "a fresh account whenever needed": lambda: farmed(chance, fresh_accounts=True),
        "one that is kept level": lambda: farmed_in_step(chance),
        "real wins against the house": lambda: earned(chance),
    }.items():
        print(f"30 duels, {name}: {mean(gain() for _ in range(RUNS)):+.0f}")

    farm = max(one_ace_farm(chance, guests=20, accounts=20) for _ in range(10))
    honest = mean(alone(HOUSE_RATINGS[1][2], chance, 40).rating.points for _ in range(RUNS))
    print(f"40 duels each, the best of 10 farms that send one Ace home: {farm}; honest play at level 2: {honest:.0f}")
    sys.exit(farm >= honest)
