import pytest

from klondike.game.downtime import Downtime, extension
from klondike.game.events import Extended


@pytest.mark.parametrize(
    ("downtimes", "owed"),
    [
        ([(0, 90)], None),
        ([(200, 300)], None),
        ([(50, 130)], Extended(30, 130)),
        ([(150, 500)], Extended(350, 500)),
        ([(150, 180), (220, 240)], Extended(50, 240)),
        ([(150, 180), (230, 240)], Extended(30, 180)),
    ],
)
def test_a_clock_is_owed_the_downtime_that_began_while_it_ran(downtimes, owed):
    assert extension([Downtime(*each) for each in downtimes], since=100, ends_at=200) == owed
