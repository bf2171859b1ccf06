"""Win rates, and how sure they are."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

Z_95 = 1.959964


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95% interval of a rate."""
    middle = successes + Z_95**2 / 2
    spread = Z_95 * math.sqrt(successes * (trials - successes) / trials + Z_95**2 / 4)
    return max(0, middle - spread) / (trials + Z_95**2), min(1, (middle + spread) / (trials + Z_95**2))


@dataclass(frozen=True)
class WinRate:
    won: Sequence[bool]  # For each deal.

    @property
    def rate(self) -> float:
        return fmean(self.won)

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(sum(self.won), len(self.won))

    def lead_over(self, other: "WinRate") -> tuple[float, float]:
        """The difference in rate, and its 95% margin. It is taken deal by deal, which cancels much of the luck."""
        leads = [own - theirs for own, theirs in zip(self.won, other.won, strict=True)]
        return fmean(leads), Z_95 * stdev(leads) / math.sqrt(len(leads)) if len(leads) > 1 else 1

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.rate:.1%} ({low:.1%} to {high:.1%})"
