"""How well the engine plays. A lower level thinks less and is hastier, but no level sees more than another."""

from typing import NamedTuple

from klondike.rules.options import Rules
from klondike.solver import COMPILED

INTERPRETED = (
    "The solver runs interpreted, so it is slow and the engine thinks less. Install a C compiler, then Klondike again."
)


class Level(NamedTuple):
    haste: float  # How often it plays whatever fits, as a beginner does.
    positions: int  # How many it looks through for candidates.
    candidates: int  # How many it compares by sampling.
    samples: int  # How many the closest candidates get, where the solver judges them. The others drop out sooner.
    states: int  # How many the solver may search in each sample.
    shortlist: int = 0  # How many candidates the network picks for sampling. With 0 the network is not used.
    playouts: int = 0  # How many samples the closest of those get.
    guesses: int = 0  # How many guesses at an unseen stock the network is asked about.
    natural: bool = False  # Whether it plays as a person does (`style.py`), rather than for the win alone.
    eager: bool = False  # Whether, of candidates that sampling finds equal, it takes the one that gets furthest.

    def uses_network(self, rules: Rules) -> bool:
        """The network knows nothing of pass limits, so the solver judges the samples in those games."""
        return bool(self.shortlist) and not rules.passes

    def affordable(self) -> "Level":
        """Think less where the solver runs interpreted, which is fifty times slower."""
        if COMPILED:
            return self
        samples, states = min(self.samples, 16), min(self.states, 100)
        shortlist, playouts, guesses = min(self.shortlist, 1), min(self.playouts, 6), min(self.guesses, 4)
        return self._replace(samples=samples, states=states, shortlist=shortlist, playouts=playouts, guesses=guesses)


LEVELS = {
    1: Level(1.0, 0, 0, 0, 0).affordable(),
    2: Level(0.75, 20, 1, 0, 0).affordable(),
    3: Level(0.4, 50, 2, 2, 100).affordable(),
    4: Level(0.05, 100, 6, 12, 200).affordable(),
    5: Level(0.0, 300, 16, 400, 400, shortlist=6, playouts=48).affordable(),
}
# The coach gives hints, and a player is waiting for each. The reviewer is asked about every position of a game.
COACH = LEVELS[5]._replace(positions=150, samples=192, playouts=32, guesses=16, natural=True, eager=True).affordable()
REVIEWER = LEVELS[5]._replace(positions=150, samples=128, playouts=32, eager=True).affordable()
HOUSE = {
    1: LEVELS[1],
    2: LEVELS[2]._replace(shortlist=1, guesses=2, natural=True),
    3: LEVELS[3]._replace(haste=0.45, shortlist=1, guesses=3, natural=True),
    4: LEVELS[4]._replace(haste=0.15, shortlist=1, guesses=4, natural=True),
    5: COACH._replace(samples=128, guesses=8).affordable(),
}
