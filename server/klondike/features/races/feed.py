"""Who follows which race, and pushing its news to them."""

import asyncio

import msgspec
from cachetools import TTLCache
from msgspec import Struct

from klondike.features.accounts.names import Named
from klondike.features.races.endings import Endings
from klondike.features.races.lobbies import Lobbies
from klondike.features.races.view import RaceView, Snapshot, read
from klondike.game.race import Race
from klondike.rules.options import Rules
from klondike.runtime.context import Context
from klondike.runtime.feed import Feed, Follower
from klondike.runtime.visitor import Visitor
from klondike.store.queries import races
from klondike.store.streams.games import rules_in

PAUSE = 0.04  # Seconds between two readings of one race, however fast its racers move.
AWAY_MS = 45_000  # A lobby keeps an absent racer's seat this long, since a phone needs a while to share a link.
LOBBIES_LISTED = 50


class Lobby(Struct):
    race: str
    host: Named
    rules: Rules
    minutes: float
    racers: int


class RaceList(Struct, tag="races"):
    races: list[Lobby]
    own: list[str]


class RaceFeed(Feed):
    """A racer's seat is the id under which they are in the race. An onlooker has none."""

    subject = "race"

    def __init__(self, context: Context, lobbies: Lobbies, endings: Endings) -> None:
        super().__init__(context)
        self._store, self._lobbies, self._endings = context.store, lobbies, endings
        self._away_since: TTLCache[str, dict[str, int]] = context.cache("lobbies", 10_000)  # By race and racer.

    async def open(self, visitor: Visitor, race: Race) -> RaceView:
        seat = await self._lobbies.seat(visitor.player, race)
        self.follow(visitor, race.id)
        self.seat(visitor, race.id, seat)
        try:
            return await self.show(visitor, race.id)
        finally:
            self.refresh(race.id)  # A newer push may have overtaken this reply.

    async def show(self, visitor: Visitor, race_id: str) -> RaceView:
        snapshot = await read(self.context, race_id)
        if follower := self.followers(race_id).get(visitor):
            follower.version = snapshot.order
        return self._view(snapshot, visitor.player)

    async def lobbies(self, player: str) -> RaceList:
        listed = [
            Lobby(row.id, Named.in_row(row.host, row), rules_in(row), row.limit_ms / 60_000, row.racers)
            for row in await self._store.read(races.public_lobbies, LOBBIES_LISTED)
            if self.count(row.id, row.host)
        ]
        return RaceList(listed, list(await self._store.read(races.open_for, player)))

    async def count_lobbies(self) -> int:
        rows = await self._store.read(races.public_lobbies, LOBBIES_LISTED)
        return sum(self.count(row.id, row.host) > 0 for row in rows)

    def changed(self, id: str, version: int) -> None:
        self.refresh(id)

    def seat_changed(self, id: str, seat: str) -> None:
        self.refresh(id)

    async def push(self, id: str) -> None:
        snapshot = await read(self.context, id)
        for visitor, follower in self.followers(id).items():
            if follower.version <= snapshot.order:  # A seat is the player's, whichever connection took or left it.
                self.seat(visitor, id, snapshot.seat_of(visitor.player))
        self._keep_time(snapshot)  # This comes first, so that a start signal during the pushes is not missed.
        # Until the race is over, its clock and who is connected change without an event.
        is_live = snapshot.race.places is None

        def news(visitor: Visitor, follower: Follower) -> bytes | None:
            is_due = follower.version < snapshot.order + is_live
            return msgspec.json.encode(self._view(snapshot, visitor.player)) if is_due else None

        await self.tell(id, news, snapshot.order)
        await asyncio.sleep(PAUSE)

    def _keep_time(self, snapshot: Snapshot) -> None:
        """Ends an overdue race, frees the seats of absent racers, and sets an alarm for the next such moment."""
        now, race, ends_at = self.context.clock(), snapshot.race, snapshot.ends_at
        if ends_at and ends_at <= now:
            self._endings.settle_soon(race.id)
        away = [racer for racer in race.racers if not self.count(race.id, racer)]
        waited_for = away if race.phase(now) == "lobby" and len(away) < len(race.racers) else []
        before = self._away_since.pop(race.id, {})
        if since := {racer: before.get(racer, now) for racer in waited_for}:
            self._away_since[race.id] = since
        for racer in (racer for racer, left_at in since.items() if left_at + AWAY_MS <= now):
            self.context.tasks.start(self._lobbies.leave(racer, race.id, lobby_only=True, away=True))
        starts_at = race.started.starts_at if race.started else None
        self.wake_at(race.id, [ends_at, starts_at, *(left_at + AWAY_MS for left_at in since.values())])

    def _view(self, snapshot: Snapshot, player: str) -> RaceView:
        return snapshot.view(player, self.context.clock(), lambda racer: self.count(snapshot.race.id, racer) > 0)
