from datetime import datetime
from itertools import islice
from zoneinfo import ZoneInfo

import pytest

from klondike.game.series import Planned
from klondike.game.tournament import Plan
from klondike.rules.options import Rules


def starts(zone, first, repeat, count, after=None):
    def moment(text):
        return int(datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).timestamp() * 1000)

    planned = Planned("ann", Plan("Cup", Rules(), 1, 1, 0, True, moment(first)), repeat, zone, 10)
    found = islice(planned.starts(moment(after or first)), count)
    return [datetime.fromtimestamp(each / 1000, ZoneInfo(zone)).strftime("%a %d %H:%M %z") for each in found]


@pytest.mark.parametrize(
    ("zone", "first", "repeat", "then"),
    [
        ("Europe/Berlin", "2027-03-18 19:00", "weekly", ["Thu 25 19:00 +0100", "Thu 01 19:00 +0200"]),
        ("America/New_York", "2027-11-06 01:30", "daily", ["Sun 07 01:30 -0400", "Mon 08 01:30 -0500"]),
        ("Europe/Berlin", "2027-03-27 02:30", "daily", ["Sun 28 03:30 +0200", "Mon 29 02:30 +0200"]),
    ],
    ids=["a change of clocks", "an hour that comes twice", "an hour that is skipped"],
)
def test_a_series_keeps_its_local_time(zone, first, repeat, then):
    assert starts(zone, first, repeat, 2) == then


def test_the_next_start_is_found_years_on():
    assert starts("Europe/Berlin", "2027-01-07 19:00", "weekly", 1, "2037-07-02 18:59") == ["Thu 02 19:00 +0200"]
