"""Who follows which race, and pushing its news to them."""

import asyncio
from dataclasses import dataclass, field
from functools import partial

import msgspec
from msgspec import Struct

from klondike.features.accounts.names import Named
from klondike.features.races.endings import Endings
from klondike.features.races.lobbies import Lobbies
from klondike.features.races.view import RaceView, Snapshot, read
from klondike.game.race import Race
from klondike.rules.options import Rules
from klondike.runtime.context import Context
from klondike.runtime.topics import PresenceChanged, VisitorBehind, VisitorLeft
from klondike.runtime.visitor import Visitor
from klondike.store.projections import rules_in
from klondike.store.queries import races

RACING = "racing/"
PAUSE = 0.04  # Seconds between two readings of one race, however fast its racers move.
AWAY_MS = 45_000  # Then a seat in a lobby is given up, if anyone else is there. A phone needs a while to share a link.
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


@dataclass
class _Following:
    seats: dict[Visitor, str | None] = field(default_factory=dict)  # None for one who only looks on.
    alarm: asyncio.TimerHandle | None = None
    away_since: dict[str, int] = field(default_factory=dict)


class RaceFeed:
    def __init__(self, context: Context, lobbies: Lobbies, endings: Endings) -> None:
        self._context, self._store, self._presence = context, context.store, context.presence
        self._lobbies, self._endings = lobbies, endings
        self._followed: dict[str, _Following] = {}

    def __len__(self) -> int:
        return len(self._followed)

    async def follow(self, visitor: Visitor, race: Race) -> RaceView:
        seat = await self._lobbies.seat(visitor.player, race)
        if race.id not in visitor.races:
            visitor.check_room(self._context.limits)
            visitor.races[race.id] = 0
        self._followed.setdefault(race.id, _Following()).seats.setdefault(visitor, None)
        self._seat(visitor, race.id, seat)
        try:
            return await self.show(visitor, race.id)
        finally:
            self.refresh(race.id)  # In case a newer push overtook this reply.

    async def show(self, visitor: Visitor, race_id: str) -> RaceView:
        snapshot = await read(self._context, race_id)
        if race_id in visitor.races:
            visitor.races[race_id] = snapshot.order
        return self._view(snapshot, visitor.player)

    def close(self, visitor: Visitor, race_id: str) -> None:
        if visitor.races.pop(race_id, None) is None:
            return
        following = self._followed[race_id]
        self._count(race_id, following.seats.pop(visitor), -1)
        if not following.seats:
            del self._followed[race_id]
            if following.alarm:
                following.alarm.cancel()

    async def lobbies(self, player: str) -> RaceList:
        rows = await self._store.read(races.public_lobbies, LOBBIES_LISTED)
        hosted = [row for row in rows if self._presence.count(f"{RACING}{row.id}/{row.host}")]
        listed = [
            Lobby(row.id, Named.in_row(row.host, row), rules_in(row), row.limit_ms / 60_000, row.racers)
            for row in hosted
        ]
        return RaceList(listed, list(await self._store.read(races.open_for, player)))

    def refresh(self, race_id: str) -> None:
        if race_id in self._followed:
            self._context.tasks.soon(f"race/{race_id}", partial(self._push, race_id))

    def refresh_all(self) -> None:
        """Make up for lost notices, and for readings that failed."""
        for race_id in list(self._followed):
            self.refresh(race_id)

    def presence_changed(self, topic: PresenceChanged) -> None:
        if topic.key.startswith(RACING):
            self.refresh(topic.key.split("/")[1])

    def visitor_behind(self, topic: VisitorBehind) -> None:
        for race_id in topic.visitor.races:
            self.refresh(race_id)

    def visitor_left(self, topic: VisitorLeft) -> None:
        for race_id in list(topic.visitor.races):
            self.close(topic.visitor, race_id)

    def _seat(self, visitor: Visitor, race_id: str, seat: str | None) -> None:
        seats = self._followed[race_id].seats
        if (before := seats[visitor]) != seat:
            seats[visitor] = seat
            self._count(race_id, before, -1)
            self._count(race_id, seat, +1)

    def _count(self, race_id: str, seat: str | None, by: int) -> None:
        if seat:
            self._presence.change(f"{RACING}{race_id}/{seat}", by)

    def _is_here(self, race: Race, racer: str) -> bool:
        return self._presence.count(f"{RACING}{race.id}/{racer}") > 0

    async def _push(self, race_id: str) -> None:
        snapshot = await read(self._context, race_id)
        if not (following := self._followed.get(race_id)):
            return
        for visitor in following.seats:  # A seat is the player's, whichever of their connections took or left it.
            if visitor.races[race_id] <= snapshot.order:
                self._seat(visitor, race_id, snapshot.seat_of(visitor.player))
        self._set_alarm(following, snapshot)  # First: a start signal between the two must not be missed.
        # Until it is over, the clock and who is connected change without an event.
        news_below = snapshot.order + (snapshot.race.places is None)
        for count, visitor in enumerate(list(following.seats), start=1):
            is_due = visitor.races.get(race_id, news_below) < news_below
            if is_due and visitor.channel.push(msgspec.json.encode(self._view(snapshot, visitor.player))):
                visitor.races[race_id] = snapshot.order
            if count % 20 == 0:
                await asyncio.sleep(0)
        await asyncio.sleep(PAUSE)

    def _set_alarm(self, following: _Following, snapshot: Snapshot) -> None:
        """Do what time has brought about, and wake for the next such thing."""
        now, race, ends_at = self._context.clock(), snapshot.race, snapshot.ends_at
        moments = [ends_at, race.started.starts_at if race.started else None]
        if ends_at and ends_at <= now:
            self._endings.settle_soon(race.id)
        away = [racer for racer in race.racers if not self._is_here(race, racer)]
        waited_for = away if race.phase(now) == "lobby" and len(away) < len(race.racers) else []
        following.away_since = {racer: following.away_since.get(racer, now) for racer in waited_for}
        for racer, since in following.away_since.items():
            moments.append(since + AWAY_MS)
            if since + AWAY_MS <= now:
                self._context.tasks.start(self._lobbies.leave(racer, race.id, lobby_only=True, away=True))
        if following.alarm:
            following.alarm.cancel()
        if waits := [moment - now for moment in moments if moment and moment > now]:
            following.alarm = asyncio.get_running_loop().call_later(min(waits) / 1000 + 0.002, self.refresh, race.id)

    def _view(self, snapshot: Snapshot, player: str) -> RaceView:
        return snapshot.view(player, self._context.clock(), partial(self._is_here, snapshot.race))
