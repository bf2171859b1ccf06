from array import array

from klondike.engine.reach import Reach
from klondike.solver.encoding import mask_of
from klondike.solver.layout import CARDS, NUMBER

SHOWN, PLAYED = slice(0, 4), slice(12, 16)


def mask(words):
    return mask_of([NUMBER[card] for card in words.split()])


def named(cards):
    return {card for card in CARDS if cards >> NUMBER[card] & 1}


def studied(talon, anchors, fitting, lone=""):
    """In draw 3, with nothing home and nothing built."""
    cards = talon.split()
    reach = Reach(array("i", [NUMBER[card] for card in cards]))
    offered = " ".join({*cards[2::3], cards[-1]})
    reach.study(len(cards), mask(offered), mask(fitting), mask(anchors), mask(anchors), mask(lone), 0)
    return reach


def test_playing_a_card_shows_the_one_under_it_and_shifts_those_after_it():
    reach = studied("2C 7S 8H 2D 2H 2S QD 4C 4D", anchors="9S 6H", fitting="8H 8D 5S 5C")
    assert [named(cards) for cards in reach.stages[PLAYED]] == [{"8H"}, {"8H", "7S"}, *[{"8H", "7S", "6H"}] * 2]
    assert named(reach.stages[SHOWN][0]) == {"8H", "2S", "4D", "7S", "2D", "QD"}


def test_a_card_that_never_shows_is_never_played():
    reach = studied("8H 2C 2D", anchors="9S", fitting="8H 8D")
    assert not any(reach.stages[PLAYED])


def test_a_king_can_be_played_once_a_column_that_hides_nothing_can_be_emptied():
    table = {"talon": "2C 2D KH", "anchors": "9S 8D", "fitting": "8H 8D 7S 7C"}
    assert named(studied(**table).stages[PLAYED][3]) == {"8D"}
    assert named(studied(**table, lone="8D").stages[PLAYED][3]) == {"8D", "KH"}


def test_an_unseen_card_unlocks_what_is_built_on_it_or_follows_it_home():
    reach = studied("2C 2D 5H", anchors="4S 2H", fitting="3H 3D AS AC")
    unlocked = {card: named(reach.unlocked[NUMBER[card]]) for card in ("6C", "AH", "JD")}
    assert unlocked == {"6C": {"5H", "4S"}, "AH": {"2H"}, "JD": set()}
