"""The chance of winning, as it is shown to a player."""

import math

from klondike.engine.knowledge import Knowledge
from klondike.engine.levels import REVIEWER
from klondike.engine.samples import Memory, Samples
from klondike.rules.board import Board

# The weight of each of the `signs` in the log-odds of a win, by the draw and by whether passes are limited.
# `python -m tests.benchmarks.calibration --fit` fits them to games that the coach plays out.
WEIGHTS = {
    (1, False): (0.36, 0.97, -0.18),
    (3, False): (-0.09, 1.22, 0.13),
    (1, True): (0.7, 0.73, -0.51, 2.67, 0.02),
    (3, True): (-0.08, 0.91, -0.33, 1.45, 0.22),
}


def chance_after(knowledge: Knowledge, after: Board, memory: Memory | None = None) -> float:
    """The chance on a board that was reached from the imagined one, going no further than the next new card.

    It is 1 only for a certain win.
    """
    if after.is_won:
        return 1.0
    weights = WEIGHTS[knowledge.rules.draw, bool(knowledge.rules.passes)]
    terms = zip(weights, signs(knowledge, after, memory), strict=True)
    odds = math.exp(math.fsum([weight * sign for weight, sign in terms]))
    return min(max(round(odds / (1 + odds), 2), 0.01), 0.99)


def signs(knowledge: Knowledge, after: Board, memory: Memory | None = None) -> tuple[float, ...]:
    """The figures that the chance is worked out from. The first is a constant.

    Without a pass limit, they are the log-odds of the playouts' chance and the number of unseen cards. With one, they
    are the log-odds of a win with hindsight, the unseen cards, those in the stock, and the recycles left.
    """
    # The samples that chose a line would flatter it, so these have another seed.
    samples = Samples(knowledge, REVIEWER, "judging", memory)
    passes, unseen = knowledge.rules.passes, min(len(samples.unseen), 21) / 10
    (worths,) = samples.worths([samples.layout(after)], 3 * samples.most if passes else samples.most)
    if not passes:
        return 1.0, _log_odds(200 * math.fsum(worths) / len(worths), 200), unseen
    wins = _log_odds(sum(map(bool, worths)), len(worths))
    return 1.0, wins, unseen, knowledge.talon.count(None) / 24, min(passes - after.trip, 4)


def _log_odds(part: float, whole: int) -> float:
    return math.log((part + 0.5) / (whole - part + 0.5))
