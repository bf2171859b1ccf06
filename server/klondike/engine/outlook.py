"""The network's view of a layout: the chance of winning after each way to turn up a card."""

import math
import sys
import zlib
from array import array
from functools import cache
from importlib.resources import files

from klondike.engine.network import Network
from klondike.engine.traits import Traits
from klondike.solver import COMPILED
from klondike.solver.layout import Layout
from klondike.solver.search import Position, Search, Way

# How many are tried in search of a first way. In draw 3, some games are saved only by a very long one.
MOST_POSITIONS = 20_000 if COMPILED else 1000
POSITIONS = 60  # How many it looks through for more ways, once it has found one.
ENDING_STATES = 2000  # An ending that is not proved lost within these many states counts as won.
EARLY = 0.2  # The weight of a playout's first chance, which is less true than its last but varies less.


class Outlook:
    """It assumes that there is no pass limit and that the stock is known, since the network was fitted that way."""

    def __init__(self, layout: Layout, network: Network) -> None:
        self.search, self.traits = Search(layout, 1 << 20), Traits()
        self._network = network

    def set_up(self, layout: Layout, cards: list[int]) -> Position:
        """Start afresh, with `cards[n]` wherever the layout has card n, and return that position."""
        self.search.set_up(layout, cards)
        self.traits.set_up(layout, cards)
        start: Position = self.search.start
        return start

    def ways(self, position: Position, positions: int = POSITIONS) -> list[Way]:
        return self.search.ways(position, positions, MOST_POSITIONS)

    def chance(self, way: Way) -> float:
        """At the end of this way, before the new card shows."""
        return 1 / (1 + math.exp(-self._network.log_odds(self.traits.numbers, self.traits.describe(way))))

    def played_on(self, layout: Layout, cards: list[int], turns: int) -> float:
        """The chance after the network has taken its best way this many times, with `cards[n]` in place of card n.

        It sees each face-down card only as that turns up. So unlike the solver, it runs the risks that a player runs.
        """
        position = self.set_up(layout, cards)
        face_down = sum([len(column) - 1 for column in layout.columns if column])
        chances: list[float] = []
        for turn in range(turns):
            if turn == face_down:
                chances.append(self.can_end(position))
                break
            if not (ways := self.ways(position)):
                chances.append(0.0)
                break
            best, (_, position) = max([(self.chance(way), way) for way in ways])
            chances.append(best)
        return EARLY * chances[0] + (1 - EARLY) * chances[-1]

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
