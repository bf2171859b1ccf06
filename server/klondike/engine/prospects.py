"""The chance of winning from a position, as the network sees it over guesses at the unseen cards."""

from functools import cached_property
from statistics import fmean

from klondike.engine.candidates import Candidate
from klondike.engine.rounds import Choice, sampled_best
from klondike.engine.samples import Samples
from klondike.rules.board import Board
from klondike.rules.steps import DRAW
from klondike.solver.layout import Layout, Plan

AS_IMAGINED = list(range(52))
AT_HAND = 0.005  # What a natural player adds to the worth of a way that needs no draw.
MARGINS = {1: 0.03, 3: 0.1}  # By draw: a way whose chance is further than this behind the best is not sampled.


class Prospects:
    """For games without a pass limit. Every board that it is asked about must be reached from `samples.board`."""

    def __init__(self, samples: Samples) -> None:
        self._samples, self._level = samples, samples.level
        self._ways: dict[Board, list[list[tuple[float, Plan]]]] = {}

    @cached_property
    def _stock_guesses(self) -> list[list[int]]:
        return [AS_IMAGINED] if self._samples.stock_is_seen else self._samples.guesses(self._level.guesses)

    def choice(self, board: Board) -> Choice:
        """The network picks a few ways to turn up a card, and playouts decide between them.

        The stock must have been seen.
        """
        level, rules = self._level, self._samples.rules
        ways = sorted(self._ways_by_guess(board)[0], key=lambda way: -way[0])
        close = [plan for chance, plan in ways[: level.shortlist] if chance >= ways[0][0] - MARGINS[rules.draw]]
        found = [Candidate.of(plan, board, rules) for plan in close]
        bonuses = [AT_HAND * (level.natural and DRAW not in each.line) for each in found]
        return Choice(sampled_best(found, self._samples, bonuses), len(ways))

    def before_turning_up(self, board: Board, last_move: int | None = None) -> float:
        """The chance with the best way to turn up a card, or with the best that ends in this move of a plan.

        The board must show no new card in a column.
        """
        if not board.face_down:
            layout = self._samples.layout(board)
            return fmean([self._samples.outlook.played_on(layout, guess, 1) for guess in self._stock_guesses])
        chances = []
        for ways in self._ways_by_guess(board):
            # The search offers no other way when a safe card turns one up. The move can then be made just as well.
            ways = [(chance, plan) for chance, plan in ways if plan[-1] == last_move] or ways
            chances.append(max([chance for chance, _ in ways], default=0.0))
        return fmean(chances)

    def _ways_by_guess(self, board: Board) -> list[list[tuple[float, Plan]]]:
        if board not in self._ways:
            layout = self._samples.layout(board)
            self._ways[board] = [self._rated(layout, guess) for guess in self._stock_guesses]
        return self._ways[board]

    def _rated(self, layout: Layout, guess: list[int]) -> list[tuple[float, Plan]]:
        outlook = self._samples.outlook
        ways = outlook.ways(outlook.set_up(layout, guess), self._level.positions)
        return [(outlook.chance(way), way[0]) for way in ways]
