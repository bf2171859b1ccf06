"""The network's view of a layout: the chance of winning after each way to turn up a card."""

import math
import sys
import zlib
from array import array
from functools import cache
from importlib.resources import files

from klondike.engine.network import Network
from klondike.engine.traits import Traits
from klondike.solver.layout import Layout
from klondike.solver.search import Position, Search, Way

MOST_POSITIONS = 1000  # How many are tried in search of a first way.
ENDING_STATES = 2000  # An ending that is not proved lost within these many states counts as won.


class Outlook:
    """It assumes that there is no pass limit and that the stock is known, since the network was fitted that way."""

    def __init__(self, layout: Layout, network: Network, positions: int) -> None:
        """`positions` is how many it looks through for ways, once it has found one."""
        self.search, self.traits = Search(layout, 1 << 20), Traits()
        self._network, self._positions = network, positions

    def set_up(self, layout: Layout, cards: list[int]) -> Position:
        """Start afresh, with `cards[n]` wherever the layout has card n, and return that position."""
        self.search.set_up(layout, cards)
        self.traits.set_up(layout, cards)
        start: Position = self.search.start
        return start

    def ways(self, position: Position) -> list[Way]:
        return self.search.ways(position, self._positions, MOST_POSITIONS)

    def chance(self, way: Way) -> float:
        """At the end of this way, before the new card shows."""
        return 1 / (1 + math.exp(-self._network.log_odds(self.traits.numbers, self.traits.describe(way))))

    def can_end(self, position: Position) -> bool:
        """Whether a position with no face-down card left can be won."""
        self.search.start = position
        self.search.make_room(ENDING_STATES)
        return self.search.run(ENDING_STATES) is not False


@cache
def fitted_weights(draw: int) -> "array[int]":
    """The file is written by `server/fitting/fit.py`. It is compressed, and each number has its low byte first."""
    weights = array("h", zlib.decompress(files("klondike.engine").joinpath(f"draw{draw}.weights").read_bytes()))
    if sys.byteorder == "big":
        weights.byteswap()
    return weights
