"""The chance of winning from a position, as the network sees it over guesses at the unseen cards."""

from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from klondike.engine.candidates import Candidate
from klondike.engine.levels import Level
from klondike.engine.network import Network
from klondike.engine.outlook import Outlook, fitted_weights
from klondike.engine.rounds import Choice, sampled_best
from klondike.engine.samples import Samples
from klondike.rules.board import Board
from klondike.rules.steps import DRAW
from klondike.solver.layout import Layout, Plan

AS_IMAGINED = list(range(52))
AT_HAND = 0.01  # What a natural player adds to the worth of a way that needs no draw.


class Blend(NamedTuple):
    """How the network and sampling share a choice.

    The network sees the risks that hindsight hides. Sampling sees what follows from the order of the stock.
    """

    trust: float  # The weight of the network's chance, where a sample's worth has a weight of 1.
    margin: float  # A way whose chance is further than this behind the best is not sampled.
    effort: float  # The share of a level's samples that is taken.


BLENDS = {1: Blend(2.0, 0.02, 0.25), 3: Blend(0.5, 0.25, 1.0)}  # By draw.


class Prospects:
    """For games without a pass limit. Every board that it is asked about must be reached from `samples.board`."""

    def __init__(self, samples: Samples, level: Level) -> None:
        self._samples, self._level = samples, level
        self._ways: dict[Board, list[list[tuple[float, Plan]]]] = {}

    @cached_property
    def _outlook(self) -> Outlook:
        network = Network(fitted_weights(self._samples.rules.draw))
        return Outlook(self._samples.layout(self._samples.board), network, self._level.positions)

    @cached_property
    def _stock_guesses(self) -> list[list[int]]:
        return [AS_IMAGINED] if self._samples.stock_is_seen else self._samples.guesses(self._level.guesses)

    def choice(self, board: Board) -> Choice:
        """The network picks a few ways to turn up a card, and sampling gives a second opinion on them.

        The stock must have been seen.
        """
        level, rules = self._level, self._samples.rules
        ways, blend = sorted(self._ways_by_guess(board)[0], key=lambda way: -way[0]), BLENDS[rules.draw]
        close = [way for way in ways[: level.shortlist] if way[0] >= ways[0][0] - blend.margin]
        found = [Candidate.of(plan, board, rules) for _, plan in close]
        bonuses = [
            blend.trust * chance + AT_HAND * (level.natural and DRAW not in each.line)
            for (chance, _), each in zip(close, found, strict=True)
        ]
        return Choice(sampled_best(found, self._samples, round(blend.effort * level.samples), bonuses), len(ways))

    def before_turning_up(self, board: Board, last_move: int | None = None) -> float:
        """The chance with the best way to turn up a card, or with the best that ends in this move of a plan.

        The board must show no new card in a column.
        """
        if not board.face_down:
            return fmean([self._best(self._samples.layout(board), guess) for guess in self._stock_guesses])
        chances = []
        for ways in self._ways_by_guess(board):
            # The search offers no other way when a safe card turns one up. The move can then be made just as well.
            ways = [(chance, plan) for chance, plan in ways if plan[-1] == last_move] or ways
            chances.append(max([chance for chance, _ in ways], default=0.0))
        return fmean(chances)

    def whatever_turns_up(self, board: Board) -> float:
        """The chance on a board that may show a new card. Every unseen card takes a turn at being that card."""
        layout, turns = self._samples.layout(board), 1 if self._samples.stock_is_seen else 2
        guesses = self._samples.guesses(max(turns * len(self._samples.unseen), 1))
        return fmean([self._best(layout, guess) for guess in guesses])

    def _ways_by_guess(self, board: Board) -> list[list[tuple[float, Plan]]]:
        if board not in self._ways:
            layout = self._samples.layout(board)
            self._ways[board] = [self._rated(layout, guess) for guess in self._stock_guesses]
        return self._ways[board]

    def _best(self, layout: Layout, guess: list[int]) -> float:
        if all(len(column) <= 1 for column in layout.columns):
            return float(self._outlook.can_end(self._outlook.set_up(layout, guess)))
        return max([chance for chance, _ in self._rated(layout, guess)], default=0.0)

    def _rated(self, layout: Layout, guess: list[int]) -> list[tuple[float, Plan]]:
        outlook = self._outlook
        return [(outlook.chance(way), way[0]) for way in outlook.ways(outlook.set_up(layout, guess))]
