"""A tournament that repeats, at the same time of day in one time zone. So many in a row make a season."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import count
from typing import Literal, TypeAlias
from zoneinfo import ZoneInfo

from msgspec import Struct
from msgspec.structs import replace

from klondike.game.records import Event, Record
from klondike.game.tournament import Plan

Repeat: TypeAlias = Literal["daily", "weekly"]
DAYS: dict[Repeat, int] = {"daily": 1, "weekly": 7}


class Planned(Event, frozen=True):
    organiser: str
    first: Plan
    repeat: Repeat
    time_zone: str
    season: int  # How many tournaments make one.

    def starts(self, after: int) -> Iterator[int]:
        """The start times from that moment on. Adding days to a local time keeps it right when the clocks change."""
        assert self.first.starts_at
        first = datetime.fromtimestamp(self.first.starts_at / 1000, ZoneInfo(self.time_zone))
        passed = max(0, (after - self.first.starts_at) // (DAYS[self.repeat] * 86_400_000) - 1)
        moments = (round((first + timedelta(n * DAYS[self.repeat])).timestamp() * 1000) for n in count(passed))
        return (moment for moment in moments if moment > after)

    def plan_at(self, starts_at: int) -> Plan:
        length = self.first.closes_at - (self.first.starts_at or 0)
        return replace(self.first, starts_at=starts_at, closes_at=starts_at + length)


class Scheduled(Event, frozen=True):
    """It commits together with the tournament that it announces, so each is announced exactly once."""

    tournament: str
    starts_at: int


class Stopped(Event, frozen=True): ...


SeriesEvent: TypeAlias = Planned | Scheduled | Stopped


class Series(Struct, frozen=True, gc=False):
    id: str
    last: Record[SeriesEvent]
    planned: Planned
    latest: Scheduled | None = None
    count: int = 0  # How many tournaments have been announced.
    is_stopped: bool = False

    def season_of(self, number: int) -> int:
        return max(0, number - 1) // self.planned.season + 1

    def numbers_in(self, season: int) -> range:
        return range((season - 1) * self.planned.season + 1, season * self.planned.season + 1)


def evolve(series_id: str, before: Series | None, record: Record[SeriesEvent]) -> Series:
    match event := record.event:
        case Planned() if not before:
            return Series(series_id, record, event)
        case Scheduled() if before:
            return replace(before, last=record, latest=event, count=before.count + 1)
        case Stopped() if before:
            return replace(before, last=record, is_stopped=True)
    raise ValueError("a series is planned once, by its first event")
