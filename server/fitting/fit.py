"""Fits the engine's network for one draw to games that the network plays itself, and writes its weights.

It takes about twenty minutes, and needs Cython and a C compiler. docs/engine.md says what to measure afterwards.
"""

import argparse
import os
import random
import sys
import zlib
from array import array
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pyximport

from klondike.engine.network import WIDTH, Network
from klondike.engine.outlook import MOST_POSITIONS, Outlook
from klondike.engine.traits import TRAITS
from klondike.solver.layout import HOME, Layout
from klondike.solver.search import Position, Way

ENGINE = Path(__file__).parent.parent / "klondike/engine"
COLUMNS = [list(range(size * (size - 1) // 2, size * (size + 1) // 2)) for size in range(1, 8)]
TALON, FACE_DOWN = list(range(28, 52)), 21

GAMES = 1000  # In a round. The network learns after each round.
REPLAYS = 3  # How often an example is learnt from, on average.
EXAMPLES_KEPT = 300_000
FIRST_RATE, LAST_RATE = 0.002, 0.0001
LAMBDA = 0.3  # As in TD(λ): how much a position's target depends on what happens after the next card.
DETOURS, WHIMS = 0.1, 0.2  # How often it plays stock cards that it does not need, and how often a way that is not best.


class Turn(NamedTuple):
    traits: "array[int]"  # Of the way that was chosen.
    chance: float  # Of that way.
    best: float  # The chance of the best way that there was.


def detour(outlook: Outlook, position: Position, chance: random.Random) -> list[Way]:
    """The ways on after playing cards from the stock for no reason. People do, so the network must know such games."""
    talon = position[3]
    found = outlook.search.ways(position, 10, MOST_POSITIONS, True)
    afters = [after for plan, after in found if plan and talon >> plan[-1] % HOME & 1]
    # The last two numbers of a position say which moves may follow, and at the start any move may.
    return outlook.ways(chance.choice(afters)[:6] + outlook.search.start[6:]) if afters else []


def played(outlook: Outlook, layout: Layout, chance: random.Random) -> tuple[list[Turn], bool]:
    """The turns of a game on a fresh shuffle, and whether it was won."""
    position = outlook.set_up(layout, chance.sample(range(52), 52))
    turns = []
    while ways := outlook.ways(position):
        chances, roll = [*map(outlook.chance, ways)], chance.random()
        best = max(chances)
        if roll < DETOURS and (others := detour(outlook, position, chance)):
            ways, chances = others, [*map(outlook.chance, others)]
        noise = 0.15 if DETOURS <= roll < DETOURS + WHIMS else 0
        own, way = max(zip(chances, ways, strict=True), key=lambda pair: pair[0] + noise * chance.random())
        turns.append(Turn(outlook.traits.numbers[: outlook.traits.describe(way)], own, best))
        position = way[1]
        if len(turns) == FACE_DOWN:
            return turns, layout.draw == 1 or outlook.can_end(position)
    return turns, False


def examples(turns: list[Turn], won: bool) -> Iterator[tuple["array[int]", float]]:
    """Each turn's traits, with its target. A target assumes that the best way was taken next, even if it was not."""
    target = float(won)
    for turn in reversed(turns):
        yield turn.traits, target
        target = turn.best + LAMBDA * (target - turn.chance)


def fitted(draw: int, rounds: int) -> "array[int]":
    os.environ["CFLAGS"] = "-Ofast -march=native"  # The learner runs only here, so it may use all that this CPU has.
    pyximport.install(language_level=3)
    from learner import Learner

    learner, weights = Learner(EXAMPLES_KEPT), array("h", [0]) * ((35 + TRAITS) * WIDTH)
    layout, chance = Layout(COLUMNS, [], TALON, 0, [], draw, None), random.Random(draw)
    outlook = Outlook(layout, Network(weights))  # The network sees each change to `weights`.
    for done in range(rounds):
        wins = kept = 0
        for _ in range(GAMES):
            turns, won = played(outlook, layout, chance)
            wins, kept = wins + won, kept + len(turns)
            for traits, target in examples(turns, won):
                learner.keep(traits, target)
        learner.learn(REPLAYS * kept, FIRST_RATE * (LAST_RATE / FIRST_RATE) ** (done / rounds))
        learner.rounded(weights)
        print(f"Round {done + 1} of {rounds}: won {wins / GAMES:.0%}, with detours and whims", flush=True)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("draw", type=int, choices=(1, 3))
    parser.add_argument("--rounds", type=int, default=800)
    parser.add_argument("--folder", type=Path, default=ENGINE, help="where to write the weights")
    options = parser.parse_args()
    weights = fitted(options.draw, options.rounds)
    if sys.byteorder == "big":
        weights.byteswap()
    (options.folder / f"draw{options.draw}.weights").write_bytes(zlib.compress(weights.tobytes(), 9))


if __name__ == "__main__":
    main()
