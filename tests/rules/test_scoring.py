import pytest

from klondike.rules.options import Rules
from klondike.rules.scoring import points_for, score
from klondike.rules.steps import DRAW
from tests.support.boards import action, dealt, drawn, played

WON = drawn("home: KC KD KH KS")


@pytest.mark.parametrize(
    ("board", "move", "points"),
    [
        ("waste: 7H \n 8S", "7H t1", 5),
        ("waste: AH", "AH f1", 10),
        ("<2C> AH", "AH f1", 15),
        ("<2C> 7H \n 8S", "7H t2", 5),
        ("<2C> 8C 7H \n 8S", "7H t2", 0),
        ("home: 7H \n 8S", "7H t1", -15),
        ("stock: 7H", "draw", 0),
    ],
)
def test_standard_points(board, move, points):
    assert points_for(drawn(board), action(move), Rules()) == points


@pytest.mark.parametrize(("draw", "costs"), [(1, [-100] * 4), (3, [0, 0, -20, -20])])
def test_recycles_cost(draw, costs):
    assert [points_for(drawn("waste: 7H", trip), DRAW, Rules(draw)) for trip in (1, 2, 3, 4)] == costs


def test_the_score_is_raised_to_zero_after_each_penalty():
    game = played(dealt(board=drawn("waste: 9S AH \n AS")), "AH f", "draw")
    assert game.score == 0
    assert played(game, "AS f").score == 10


def test_no_cycle_gains_points():
    game = played(dealt(board=drawn("AS \n AC \n 2S AH")), "AS f", "AC f", "AH f")
    assert [played(game, *["AH t3", "AH f4"] * laps).score for laps in range(5)] == [30, 25, 20, 15, 10]


@pytest.mark.parametrize(
    ("board", "elapsed_ms", "expected"),
    [(drawn("KS"), 19_999, 98), (drawn("KS"), 9_000_000, 0), (WON, 29_999, 96), (WON, 30_000, 94 + 23_333)],
)
def test_timed(board, elapsed_ms, expected):
    assert score(board, 100, elapsed_ms, Rules(scoring="timed")) == expected


def test_vegas():
    assert [score(board, 100, 0, Rules(scoring="vegas")) for board in (drawn("home: 3C AD"), WON)] == [-32, 208]
