"""Ratings find a player's strength, and are hard to farm."""

import random
from statistics import mean, median

import pytest

from klondike.game.duellist import Performance, outcome_of
from klondike.game.rating import HOUSE_RATINGS, Rating, rated
from tests.support.duellists import alone, club, earned, farmed, farmed_in_step, one_ace_farm

STRENGTHS = range(1100, 2000, 100)


@pytest.mark.parametrize(
    ("own", "other", "outcome"),
    [
        (Performance((5, 90), 9), Performance((1,), 1), "won"),
        (Performance((5, 90), 9), Performance((7, 80), 20), "drawn"),
        (Performance((90,) * 52, 99), Performance((80,) * 52, 200), "lost"),
        (Performance((90,) * 52, 99), Performance((90,) * 52, 200), "drawn"),
        (Performance(), Performance(), "lost"),
    ],
)
def test_cards_decide_then_time_between_two_wins_and_no_card_loses(own, other, outcome):
    assert outcome_of(own, other) == outcome


def test_every_win_gains_and_every_loss_costs():
    low, high = Rating(600, 50), Rating(2400, 50)
    assert rated(high, low, "won", weight=0.1).points == 2401
    assert rated(low, high, "lost", weight=0.1).points == 599


def test_a_draw_moves_a_rating_toward_the_opponents():
    """By Glicko's formula, 200 points ahead expects 0.73 and scores 0.5, which at this deviation costs 12."""
    own = Rating(1500, 100)
    assert [rated(own, Rating(points, 0), "drawn").points for points in (1300, 1500, 1700)] == [1488, 1500, 1512]


def test_the_strongest_player_settles_too():
    assert not alone(2600, random.Random(1), duels=35).rating.provisional


def test_each_house_player_is_rated_above_the_last():
    for ratings in HOUSE_RATINGS.values():
        assert ([*ratings.values()], ratings[3]) == (sorted({*ratings.values()}), 1500)


def test_a_rating_settles_within_thirty_duels():
    chance = random.Random(1)
    apart = [alone(strength, chance) for strength in STRENGTHS for _ in range(5)]
    together = [player for _ in range(5) for player in club(STRENGTHS, chance)]
    for players in (apart, together):
        assert median(abs(player.rating.points - player.strength) for player in players) < 80
        assert mean(player.rating.provisional for player in players) < 0.25


def test_a_second_identity_gains_far_less_than_real_wins():
    chance = random.Random(1)
    real = mean(earned(chance) for _ in range(100))
    assert mean(farmed(chance, fresh_accounts=False) for _ in range(100)) < real / 10
    assert mean(farmed(chance, fresh_accounts=True) for _ in range(15)) < real / 3
    assert mean(farmed_in_step(chance) for _ in range(15)) < real / 3


def test_a_farm_of_one_ace_duels_gains_less_than_honest_play_at_house_level_2():
    chance = random.Random(1)
    assert one_ace_farm(chance, guests=10, accounts=10) < mean(
        alone(HOUSE_RATINGS[1][2], chance).rating.points for _ in range(15)
    )
