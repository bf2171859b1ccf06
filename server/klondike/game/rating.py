"""Ratings, on the scale of chess: 400 points ahead is ten wins for each loss."""

from random import Random
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import force_setattr

Outcome: TypeAlias = Literal["won", "lost", "drawn", "void"]

PROVISIONAL = 110  # A rating is provisional while its deviation is above this.
NEAR = 200  # Two players may be paired if their ratings are within this many points.
_LUCK = 123  # The luck in one duel, in points. It sets the scale of the ratings.
_DRIFT = 10  # Added to the deviation at each duel, so that a rating can follow a player who improves.
_SETTLING = 0.97  # Each duel shrinks a provisional deviation to at most this share, so 33 duels settle any rating.
_RANKS: dict[Outcome, list[float]] = {"won": [0, 1], "lost": [1, 0], "drawn": [0, 0]}


class Rating(Struct, frozen=True, gc=False):
    points: int = 1500
    deviation: float = 300

    def __post_init__(self) -> None:
        # A whole number would be stored as 300 and read back as 300.0, so a rebuilt row would differ.
        force_setattr(self, "deviation", float(self.deviation))

    @property
    def provisional(self) -> bool:
        return self.deviation > PROVISIONAL


# By draw and level. They are fixed, so that a rating means the same on every server. See docs/performance.md.
HOUSE_RATINGS = {
    1: {1: 1300, 2: 1410, 3: 1500, 4: 1700, 5: 1860},
    3: {1: 1380, 2: 1440, 3: 1500, 4: 1600, 5: 1750},
}


def house_level(draw: int, rating: Rating, chance: Random) -> int:
    """Picks the house level nearest to the rating most of the time, and now and then a neighbour."""
    wanted, ratings = chance.normalvariate(rating.points, NEAR / 2), HOUSE_RATINGS[draw]
    return min(ratings, key=lambda level: abs(ratings[level] - wanted))


def rated(own: Rating, opponent: Rating, outcome: Outcome, weight: float = 1) -> Rating:
    """A win always gains a point, and a loss always costs one."""
    from openskill.models import BradleyTerryFull  # Not with the game, which every solver process imports.

    # The model's default damping of the deviation is meant for teams. Without it, a duel is Glicko's update.
    model = BradleyTerryFull(beta=_LUCK, tau=_DRIFT, gamma=lambda *_: 1.0)
    teams = [[model.rating(each.points, each.deviation)] for each in (own, opponent)]
    after = model.rate(teams, ranks=_RANKS[outcome])[0][0]
    change = round(weight * (after.mu - own.points))
    change = {"won": max(change, 1), "lost": min(change, -1), "drawn": change}[outcome]
    # Duels against far weaker players tell the model next to nothing, and would leave the strongest provisional.
    deviation = min(own.deviation + weight * (after.sigma - own.deviation), max(own.deviation * _SETTLING, PROVISIONAL))
    return Rating(own.points + change, round(deviation, 3))
