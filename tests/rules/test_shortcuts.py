import pytest

from klondike.rules.options import Rules
from klondike.rules.shortcuts import auto_move_line, can_finish, finish_line, is_safe
from tests.support.boards import dealt, drawn, played, shown

# The Queen that must go first lies between the Kings, where draw 3 never turns it up.
BURIED = "home: KC KD QH JS \n stock: KH QS KS"


def test_auto_move_takes_the_waste_first_then_the_columns_and_looks_again():
    line = auto_move_line(drawn("waste: 2S AD \n 2D AC \n AS"))
    assert [(move.card, move.to) for move in line] == [
        ("AD", "f1"),
        ("AC", "f2"),
        ("2D", "f1"),
        ("AS", "f3"),
        ("2S", "f3"),
    ]


@pytest.mark.parametrize(
    ("board", "rules", "offered"),
    [
        (BURIED, Rules(1), True),
        (BURIED, Rules(3), False),
        ("home: KC KD KH JS \n waste: QS KS", Rules(1, passes=2), True),
        ("home: KC KD KH JS \n waste: QS KS", Rules(1, passes=1), False),
        ("home: KC KD KH JS \n <KS> QS", Rules(1), False),
    ],
)
def test_finish_is_offered_only_if_it_wins(board, rules, offered):
    assert can_finish(drawn(board), rules) == bool(finish_line(drawn(board), rules)) == offered


def test_finish_recycles_for_free_and_counts_each_step():
    game = played(dealt(board=drawn("home: KC KD QH JS \n waste: QS KS \n KH")), "finish")
    assert (game.status, game.score, game.moves) == ("won", 30, 6)


def test_a_card_is_safe_when_nothing_could_need_it():
    assert is_safe(drawn("home: 4H 3C 3S 2D \n 5H"), "5H", Rules())
    assert not is_safe(drawn("home: 4H 2C 3S 4D \n 5H"), "5H", Rules())


def test_automatic_play_leaves_the_waste_alone_in_draw_three():
    board = drawn("waste: AH \n AS")
    assert [shown(dealt(board=board, draw=draw))["safe"] for draw in (1, 3)] == [["AH", "AS"], ["AS"]]


@pytest.mark.parametrize("back", ["undo", "AH t1"])
def test_automatic_play_leaves_a_card_where_the_player_put_it(back):
    game = played(dealt(board=drawn("stock: 9C \n 2S AH")), "AH f", back)
    assert shown(game)["safe"] == shown(played(game, "draw"))["safe"] == []
