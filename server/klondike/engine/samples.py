"""Guesses at where the unseen cards lie, and how positions fare in them when the solver plays with hindsight."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from random import Random
from typing import TypeAlias

from klondike.engine.knowledge import Knowledge
from klondike.rules.board import Board
from klondike.solver.layout import NUMBER, Layout
from klondike.solver.search import Search

# The worths that were found before, by seed, samples and layout. Neighbouring positions of a game share many of them.
Memory: TypeAlias = dict[tuple[str, range, str], list[float]]


class Samples:
    """The guesses are seeded by the unseen cards, and work is counted in states, so every machine agrees.

    `board` has the unseen cards in the deck's order. A guess is a list that says, for each card's number on that board,
    which card is really there.
    """

    def __init__(
        self, knowledge: Knowledge, states: int, purpose: str = "choosing", memory: Memory | None = None
    ) -> None:
        self.board, self.unseen = knowledge.imagined()
        self.rules, self._states = knowledge.rules, states
        self.stock_is_seen = None not in knowledge.talon
        self._numbers = [NUMBER[card] for card in self.unseen]
        self._seed, self._taken = purpose + "".join(self.unseen), 0
        self.random = Random(self._seed).random  # Python keeps the results of only this method from version to version.
        self._to_come = self._orders(self.random)
        self._memory = {} if memory is None else memory

    @cached_property
    def _search(self) -> Search:
        search = Search(self.layout(self.board), 1 << 20)
        search.make_room(self._states)
        return search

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
            found = {order: self._worths_if(self._guess(order), new.values()) for order in set(orders)}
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

    def _worths_if(self, guess: list[int], layouts: Iterable[Layout]) -> list[float]:
        search, worths = self._search, []
        for layout in layouts:
            search.set_up(layout, guess)
            worths.append(_worth(search.states) if search.run(self._states) else 0.0)
        return worths


def _name(layout: Layout) -> str:
    """Layouts that the solver searches in the same way have the same name."""
    return repr(layout._replace(riders=sorted(layout.riders), home=[]))


def _worth(states: int) -> float:
    """A win that took long to find needs knowledge that a player will not have, so it counts for less."""
    return 1 / math.sqrt(1 + states / 50)
