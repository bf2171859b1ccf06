"""Chooses between candidates by sampling. It works in rounds, and drops the candidates that fall behind."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from klondike.engine.candidates import Candidate
from klondike.engine.samples import Samples

FIRST_SAMPLES = 8
CLEARLY = 2.0  # A candidate is dropped when it is this many standard errors behind the leader.


class Choice(NamedTuple):
    best: Candidate | None  # None if there is no way to see another card.
    among: int  # How many candidates there were.


def sampled_best(found: list[Candidate], samples: Samples, bonuses: Sequence[float]) -> Candidate | None:
    """The candidate that is worth the most in the samples. Of equal candidates, the first wins.

    Each candidate's bonus is added to its worth in every sample.
    """
    if len(found) <= 1:
        return found[0] if found else None
    layouts = [samples.layout(each.after) for each in found]
    worths: dict[int, list[float]] = {index: [] for index in range(len(found))}
    taken, most = 0, samples.most
    while len(worths) > 1 and taken < most:
        count = min(samples.whole(max(FIRST_SAMPLES, taken // 2)), most - taken)
        for index, more in zip(worths, samples.worths([layouts[index] for index in worths], count), strict=True):
            worths[index] += [worth + bonuses[index] for worth in more]
        taken += count
        leader, *rivals = sorted(worths, key=lambda index: (-math.fsum(worths[index]), index))
        room = max(1, 2 * most // taken - 1)
        kept = [leader, *(index for index in rivals[:room] if _is_close(worths[leader], worths[index]))]
        worths = {index: worths[index] for index in kept}
    return found[next(iter(worths))]


def _is_close(leader: list[float], rival: list[float]) -> bool:
    """Whether more samples might put the rival ahead."""
    leads = [ours - theirs for ours, theirs in zip(leader, rival, strict=True)]
    lead, squares = math.fsum(leads), math.fsum([each * each for each in leads])
    if not squares:  # Two candidates that have not differed in this many samples count as equal.
        return len(leads) < 4 * FIRST_SAMPLES
    # The 0.1 keeps a tiny but steady lead from counting as clear.
    return lead < CLEARLY * math.sqrt(squares - lead * lead / len(leads) + 0.1)
