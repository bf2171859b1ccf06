"""The ranking order, and what each mode allows."""

import pytest
from msgspec.structs import replace

from klondike.game.events import Heat, Practice
from klondike.game.modes import mode_of
from klondike.game.ranking import rank
from klondike.game.state import HighPoint
from klondike.game.view import view
from tests.support.boards import dealt

QUICK, SHORT, RICH = HighPoint(10, 1000, 50, 100), HighPoint(10, 2000, 40, 100), HighPoint(9, 500, 30, 200)


@pytest.mark.parametrize(
    ("order", "expected"),
    [("time", [QUICK, SHORT, RICH]), ("moves", [SHORT, QUICK, RICH]), ("score", [RICH, QUICK, SHORT])],
)
def test_each_order_and_then_the_earlier_end(order, expected):
    assert sorted([RICH, SHORT, QUICK], key=lambda figures: rank(figures, 0, order)) == expected
    assert rank(QUICK, 1, order) < rank(QUICK, 2, order)


@pytest.mark.parametrize(
    ("how", "counts"),
    [
        ({}, True),
        ({"deal": "daily-2026-12-25"}, True),
        ({"practice": Practice()}, False),
        ({"deal": "daily-2026-12-25", "practice": Practice()}, False),
        ({"imported": True}, False),
        ({"heat": Heat("race", 1)}, True),
    ],
)
def test_a_mode_follows_from_the_deal(how, counts):
    assert mode_of(replace(dealt().dealt, **how)).counts == counts


def test_a_race_offers_nothing_that_its_mode_withholds():
    assert view(dealt(heat=Heat("race", 10**6))).legal.actions == ["draw", "auto_move", "resign"]
