"""Living with a clock that steps, or that disagrees with the other nodes'."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from cachetools import LRUCache

from klondike.errors import Unavailable
from klondike.game.state import Game
from klondike.store import Store
from klondike.store.queries.clock import database_time

GAMES_KEPT = 50_000
TOLERANCE_MS = 1000
COMPARE_SECONDS = 600

logger = logging.getLogger(__name__)


class GameClock:
    """Keeps a game's time moving forward. If the clock is behind the game's log, time goes on from the last event."""

    def __init__(self, clock: Callable[[], int]) -> None:
        self._clock = clock
        self._ahead: LRUCache[str, int] = LRUCache(GAMES_KEPT)

    def now(self, game: Game) -> int:
        now, ahead = self._clock(), self._ahead.pop(game.id, 0)
        if now >= game.last.at:
            return now
        self._ahead[game.id] = ahead = max(ahead, game.last.at - now)
        return now + ahead


async def watch_clock(store: Store, clock: Callable[[], int]) -> None:
    while True:
        with suppress(Unavailable):
            await compare_clocks(store, clock)
        await asyncio.sleep(COMPARE_SECONDS)


async def compare_clocks(store: Store, clock: Callable[[], int]) -> None:
    """Each node compares its clock with the database's, which is the only one that all nodes can read."""
    before = clock()
    if (theirs := await store.read(database_time)) is None:
        return
    if (off := max(before - theirs, theirs - clock())) > TOLERANCE_MS:
        way = "ahead of" if before > theirs else "behind"
        logger.warning("This node's clock is %.1f s %s the database's. Games are timed by it: set it.", off / 1000, way)
