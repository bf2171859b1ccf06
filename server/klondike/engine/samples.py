"""Guesses at where the unseen cards lie, and how positions fare in them.

The network plays on in each guess. Where it cannot be used, the solver plays with hindsight.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from random import Random
from typing import TypeAlias

from klondike.engine.knowledge import Knowledge
from klondike.engine.levels import Level
from klondike.engine.network import Network
from klondike.engine.outlook import Outlook, fitted_weights
from klondike.rules.board import Board
from klondike.solver.layout import NUMBER, Layout
from klondike.solver.search import Search

# The worths that were found before, by seed, samples and layout. Neighbouring positions of a game share many of them.
Memory: TypeAlias = dict[tuple[str, range, str], list[float]]

PLAYOUT_TURNS = 2


class Samples:
    """The guesses are seeded by the unseen cards, and work is counted in states, so every machine agrees.

    `board` has the unseen cards in the deck's order. A guess is a list that says, for each card's number on that board,
    which card is really there.
    """

    def __init__(
        self, knowledge: Knowledge, level: Level, purpose: str = "choosing", memory: Memory | None = None
    ) -> None:
        self.board, self.unseen = knowledge.imagined()
        self.rules, self.level = knowledge.rules, level
        self.by_network = level.uses_network(self.rules)
        self.stock_is_seen = None not in knowledge.talon
        self._numbers = [NUMBER[card] for card in self.unseen]
        self._seed, self._taken = purpose + "".join(self.unseen), 0
        self.random = Random(self._seed).random  # Python keeps the results of only this method from version to version.
        self._to_come = self._orders(self.random)
        self._memory = {} if memory is None else memory

    @cached_property
    def _search(self) -> Search:
        search = Search(self.layout(self.board), 1 << 20)
        search.make_room(self.level.states)
        return search

    @cached_property
    def outlook(self) -> Outlook:
        return Outlook(self.layout(self.board), Network(fitted_weights(self.rules.draw)))

    @property
    def most(self) -> int:
        """How many samples the level takes of a close choice."""
        return self.whole(self.level.playouts) if self.by_network else self.level.samples

    def whole(self, count: int) -> int:
        """At least this many. A playout depends most on its first card, so each unseen card is first equally often."""
        size = len(self.unseen)
        return count + -count % size if self.by_network and 0 < size <= self.level.playouts else count

    def layout(self, board: Board) -> Layout:
        """The layout of a position that was reached from `self.board`."""
        layout = Layout.of(board, self.rules)
        for column, up in zip(layout.columns, board.up, strict=True):
            if up and not column and up[0] in self.unseen:  # This King only stands in for the card that will turn up.
                layout.riders.remove(NUMBER[up[0]])
                column.append(NUMBER[up[0]])
        return layout

    def guesses(self, count: int) -> list[list[int]]:
        """The same ones each time that it is asked."""
        return [self._guess(order) for order in islice(self._orders(Random(self._seed).random), count)]

    def worths(self, layouts: list[Layout], count: int) -> list[list[float]]:
        """Each layout's worth, from 0 to 1, in each of the next `count` samples. All layouts get the same samples."""
        orders = list(islice(self._to_come, count))
        places, self._taken = range(self._taken, self._taken + count), self._taken + count
        keys = [(self._seed, places, _name(layout)) for layout in layouts]
        if new := {key: layout for key, layout in zip(keys, layouts, strict=True) if key not in self._memory}:
            # When few cards are unseen, the same order comes up again and again, and is searched only once.
            guesses = {order: self._guess(order) for order in orders}
            found = {order: [self._worth(each, guess) for each in new.values()] for order, guess in guesses.items()}
            self._memory |= {key: [found[order][index] for order in orders] for index, key in enumerate(new)}
        return [self._memory[key] for key in keys]

    def _orders(self, random: Callable[[], float]) -> Iterator[tuple[int, ...]]:
        """Orders of the unseen cards, in Latin squares: within each, every card lies once in every place.

        Each order is as random as a shuffle, but a mean over them varies less.
        """
        size = len(self._numbers)
        while True:
            cards, places = (sorted(each, key=lambda _: random()) for each in (self._numbers, range(size)))
            for cut in range(max(size, 1)):
                yield tuple([cards[place - cut] for place in places])

    def _guess(self, order: Sequence[int]) -> list[int]:
        cards = list(range(52))
        for number, card in zip(self._numbers, order, strict=True):
            cards[number] = card
        return cards

    def _worth(self, layout: Layout, guess: list[int]) -> float:
        if self.by_network:
            return self.outlook.played_on(layout, guess, PLAYOUT_TURNS)
        self._search.set_up(layout, guess)
        # A win that took long to find needs knowledge that a player will not have, so it counts for less.
        return 1 / math.sqrt(1 + self._search.states / 50) if self._search.run(self.level.states) else 0.0


def _name(layout: Layout) -> str:
    """Layouts that the solver searches in the same way have the same name."""
    return repr(layout._replace(riders=sorted(layout.riders), home=[]))
