"""Knowing when no node served. While a timed game is under way, every node notes each second that it does."""

import asyncio
import math

from klondike.game.downtime import Downtime
from klondike.runtime.context import Context
from klondike.store.queries import downtimes

SHORTEST_MS: float = 20_000  # A shorter gap, such as a restart, is no downtime.
NOTE_MS = 900  # A little under the time between two sweeps, so that every sweep notes that the node serves.
TRUSTED_MS = 5000


class Downtimes:
    def __init__(self, context: Context) -> None:
        self._clock, self._store = context.clock, context.store
        self._recent: list[Downtime] = []
        self._checked_at = -math.inf
        self._checking = asyncio.Lock()

    async def recent(self, trusted_ms: int | None = None) -> list[Downtime]:
        """The downtimes up to now. A node that has just come back asks the database before it judges any clock."""
        trusted_ms = trusted_ms or TRUSTED_MS
        if not 0 <= self._clock() - self._checked_at < trusted_ms:
            async with self._checking:
                if not 0 <= self._clock() - self._checked_at < trusted_ms:
                    await self._check()
        return self._recent

    async def _check(self) -> None:
        now, served_at = self._clock(), await self._store.read(downtimes.last_served)
        if served_at and now - served_at >= NOTE_MS:
            await self._store.write(downtimes.note_serving, now, SHORTEST_MS)
        self._recent, self._checked_at = await self._store.read(downtimes.recent), now
