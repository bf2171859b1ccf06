"""Offline deals for tests, which otherwise hand out none."""

from klondike.features.offline import handouts
from klondike.rules.deals import numbered, pack
from tests.support.lines import WINNABLE

NUMBERS = {pack(numbered(number)): number for numbers in WINNABLE.values() for number in numbers}


def hand_out_known_deals(monkeypatch, most=3):
    """Servers of this process then hand out deals whose `NUMBERS` have a winning line, `most` in each draw."""
    left = {draw: numbers[:most] for draw, numbers in WINNABLE.items()}

    async def find(self, player, rules, count):
        numbers, left[rules.draw] = left[rules.draw][:count], left[rules.draw][count:]
        return [*map(numbered, numbers)]

    monkeypatch.setattr(handouts, "MOST_DEALS", most)
    monkeypatch.setattr(handouts.Handouts, "_find", find)
