"""What every feature works with."""

import time
from collections.abc import Callable, Mapping
from typing import Any

from cachetools import TTLCache

from klondike.errors import NotFound
from klondike.game.records import Event, Record
from klondike.runtime.bus import Bus
from klondike.runtime.clocks import GameClock
from klondike.runtime.ids import could_be_id
from klondike.runtime.limits import Limits
from klondike.runtime.presence import Presence
from klondike.runtime.settings import Setting, Settings
from klondike.runtime.tasks import Tasks
from klondike.runtime.topics import Changed
from klondike.runtime.workers import Workers
from klondike.store import Store
from klondike.store.kinds import KINDS, S, State
from klondike.store.queries import players
from klondike.store.queries.players import Profile

CACHE_SECONDS = 240


def wall_clock() -> int:
    return time.time_ns() // 1_000_000


class Context:
    def __init__(
        self,
        store: Store,
        limits: Limits,
        clock: Callable[[], int] = wall_clock,
        solver_workers: int = 1,
        public_url: str | None = None,
        options: Mapping[Setting, str] | None = None,
    ) -> None:
        self.settings = Settings(store.settings, options or {})
        self.store, self.limits, self.clock, self.public_url = store, limits, clock, public_url
        self.game_clock = GameClock(clock)
        self.tasks = Tasks()
        self.caches: dict[str, TTLCache[Any, Any]] = {}
        self.bus = Bus(store.relay)
        self.presence = Presence(self.bus)
        # Two pools, so that a hint never waits behind a review.
        self.quick_solver = Workers(solver_workers, 5, limits.solver_jobs)
        self.slow_solver = Workers(solver_workers, 15, limits.solver_jobs)
        store.on_commit = self.announce

    @property
    def invite_only(self) -> bool:
        """If so, a stranger must sign in or bring an invitation."""
        return self.settings["access"] == "invite"

    @invite_only.setter
    def invite_only(self, closed: bool) -> None:
        self.settings.given["access"] = "invite" if closed else "open"

    async def close(self) -> None:
        await self.tasks.stop()
        await self.quick_solver.stop()
        await self.slow_solver.stop()
        await self.store.close()

    def cache(self, name: str, size: int, weigh: Callable[[Any], int] | None = None) -> TTLCache[Any, Any]:
        """Makes a cache whose entries expire. Its size is reported as a metric under `name`."""
        self.caches[name] = TTLCache(size, CACHE_SECONDS, getsizeof=weigh)
        return self.caches[name]

    def all_caches(self) -> list[TTLCache[Any, Any]]:
        return [*self.caches.values(), *(cache.kept for cache in self.store.caches.values())]

    def sizes(self) -> dict[str, int]:
        return {name: len(cache) for name, cache in self.caches.items()} | {
            "presence": len(self.presence),
            "cached_streams": sum(len(cache.kept) for cache in self.store.caches.values()),
            "reading_queue": len(self.store.budget),
            "pending_writes": len(self.store.log),
            "solver_queue": len(self.quick_solver) + len(self.slow_solver),
            "chores": len(self.tasks),
        }

    async def find(self, kind: type[S], stream_id: str) -> S:
        """Reads a stream's latest state by an id that a player gave, or raises NotFound."""
        if could_be_id(stream_id) and (found := await self.store[kind].fresh(stream_id)):
            return found
        raise NotFound(KINDS[kind].unknown)

    async def player_now(self, player: str) -> Profile | None:
        """Who this id is today: the account, for a guest who has signed in. None if unknown or deleted."""
        return await self.store.read(players.one_now, player) if could_be_id(player) else None

    def evolve(
        self,
        kind: type[S],
        stream_id: str,
        before: S | None,
        event: Event,
        request: str | None = None,
        at: int | None = None,
    ) -> S:
        """The state of a stream after one more event, ready to be appended. `before` is None for a new stream."""
        at = self.clock() if at is None else at
        record = (
            Record(before.last.version + 1, max(at, before.last.at), event, request)
            if before
            else Record(1, at, event, request)
        )
        after: S = KINDS[kind].evolve(stream_id, before, record)
        return after

    def after(self, before: S, event: Event, request: str | None = None, at: int | None = None) -> S:
        """As `evolve`, for a stream that has begun."""
        return self.evolve(type(before), before.id, before, event, request, at)

    def announce(self, committed: State) -> None:
        for subject, changed in KINDS[type(committed)].news(committed):
            self.bus.publish(Changed(subject, changed, committed.last.version))
