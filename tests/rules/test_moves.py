import pytest

from klondike.errors import IllegalAction
from klondike.rules.moves import can_draw, judge, legal_moves
from klondike.rules.options import Choices, Rules
from klondike.rules.steps import DRAW, Move
from tests.support.boards import drawn

TABLE = """
    stock: 9D
    waste: 4S 7H
    home: 2C
    <AS> 8S
    <QC> 9H 8C
    <5D> KH
    -
    <2H> 3D
    AD
    <JD> 3C
"""


def test_every_accepting_pile_is_listed():
    assert legal_moves(drawn(TABLE)) == {
        "7H": ("t1", "t2"),
        "KH": ("t4",),
        "AD": ("f2", "f3", "f4"),
        "3C": ("f1",),
        "2C": ("t5",),
    }


def test_a_run_moves_whole_and_turns_up_the_card_beneath():
    before = drawn("<QC> <2D> 9H 8C 7D \n TS")
    assert before.moved(Move("9H", "t2")) == drawn("<QC> 2D \n TS 9H 8C 7D")


def test_a_run_can_be_split():
    assert drawn("<QC> 9H 8C 7D \n 9D").moved(Move("8C", "t2")) == drawn("<QC> 9H \n 9D 8C 7D")


def test_a_card_comes_back_from_a_foundation_and_an_ace_leaves_it_empty():
    assert drawn("home: 3C AD \n 4H").moved(Move("3C", "t1")) == drawn("home: 2C AD \n 4H 3C")
    assert drawn("home: AD \n 2S").moved(Move("AD", "t1")) == drawn("2S AD")


@pytest.mark.parametrize(("card", "to", "pile"), [("AD", "f", "f2"), ("AD", "f4", "f4"), ("3C", "f", "f1")])
def test_f_is_the_suits_own_foundation_or_the_leftmost_empty_one(card, to, pile):
    assert judge(drawn(TABLE), Move(card, to), Rules()) == Move(card, pile)


@pytest.mark.parametrize(
    ("card", "to", "reason"),
    [
        ("7H", "t5", "The 7 of hearts needs a black 8."),
        ("7H", "t4", "Only a King can start an empty column."),
        ("KH", "t1", "A King can only go to an empty column."),
        ("8S", "t1", "The 8 of spades is already there."),
        ("9H", "f", "Cards go to a foundation one at a time."),
        ("3D", "f", "The 3 of diamonds goes on the 2 of diamonds."),
        ("AD", "f1", "An Ace needs an empty foundation."),
        ("2C", "f2", "The 2 of clubs is already on a foundation."),
    ],
)
def test_a_refusal_says_why(card, to, reason):
    with pytest.raises(IllegalAction) as refusal:
        judge(drawn(TABLE), Move(card, to), Rules())
    assert str(refusal.value) == reason


@pytest.mark.parametrize("card", ["AS", "9D", "4S", "AC"], ids=["face down", "stock", "waste", "foundation"])
def test_a_refusal_does_not_tell_where_a_card_lies(card):
    with pytest.raises(IllegalAction, match=r"^The \w+ of \w+ is not free to move\.$"):
        judge(drawn(TABLE), Move(card, "f"), Rules())


def test_draw_three_turns_what_is_left_and_then_recycles_in_the_first_order():
    start = drawn("stock: 2C 3C 4C 5C")
    assert start.drawn(3) == drawn("waste: 2C 3C 4C \n stock: 5C")
    assert start.drawn(3).drawn(3) == drawn("waste: 2C 3C 4C 5C")
    assert start.drawn(3).drawn(3).drawn(3) == drawn("stock: 2C 3C 4C 5C", trip=2)


def test_recycling_needs_a_waste_and_a_pass():
    assert can_draw(drawn("waste: 2C", trip=2), Rules(passes=3))
    with pytest.raises(IllegalAction, match="no pass left"):
        judge(drawn("waste: 2C", trip=3), DRAW, Rules(passes=3))
    with pytest.raises(IllegalAction, match="used up"):
        judge(drawn("KS"), DRAW, Rules())


def test_vegas_has_its_own_pass_limit_unless_one_is_given():
    assert [Choices(draw, "vegas").rules().passes for draw in (1, 3)] == [1, 3]
    assert Choices(3, "vegas", None).rules().passes is None
    assert Choices(3).rules().passes is None
