"""What the engine would do, and with what chance of winning."""

from typing import NamedTuple

from klondike.engine.chance import chance_after
from klondike.engine.choice import choose
from klondike.engine.habits import gathering
from klondike.engine.knowledge import Knowledge
from klondike.engine.levels import COACH, Level
from klondike.engine.samples import Memory, Samples
from klondike.rules.steps import Line


class Recommendation(NamedTuple):
    line: Line  # The steps up to the next new card. It is empty if nothing helps.
    chance: float
    choices: int  # How many candidates there were.


def recommend(knowledge: Knowledge, memory: Memory | None = None, level: Level = COACH) -> Recommendation:
    samples = Samples(knowledge, level, memory=memory)
    best, among = choose(samples)
    if best:
        return Recommendation(best.line, chance_after(knowledge, best.after, memory), among)
    return Recommendation(gathering(samples), 0.0, 0)
