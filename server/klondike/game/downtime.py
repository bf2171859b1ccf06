"""Time in which no node served. No player pays for it: a duel is void, and a round or a race gets the time back."""

from collections.abc import Iterable
from typing import NamedTuple

from klondike.game.events import Extended


class Downtime(NamedTuple):
    began_at: int
    ended_at: int


def extension(downtimes: Iterable[Downtime], since: int, ends_at: int) -> Extended | None:
    """The time owed to a clock that runs until `ends_at`, for the downtimes after `since`. They come oldest first."""
    owed, until = 0, since
    for began_at, ended_at in downtimes:
        if ended_at > until and began_at < ends_at + owed:
            owed, until = owed + ended_at - max(began_at, until), ended_at
    return Extended(owed, until) if owed else None
