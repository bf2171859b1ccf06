"""A tournament, which holds no players, so that any number can enter at once. Each has a stream of their own."""

from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from klondike.errors import IllegalAction
from klondike.game.records import Event, Record
from klondike.rules.options import Rules

MOST_ROUNDS, LONGEST_NAME = 20, 64
BREAK_MS = 20_000  # Between two live rounds.
LEAD_MS = 5000  # Before the first, so that the news of the start reaches everyone before their clock runs.
SHORTEST_ROUND_MS = 60_000  # A live round waits this long for latecomers, even if everyone else has finished.


class Plan(Struct, frozen=True, gc=False):
    """A tournament that has no deals yet."""

    name: str
    rules: Rules
    rounds: int
    limit_ms: int
    closes_at: int
    public: bool
    starts_at: int | None = None  # None for one that starts at once.
    live: bool = False  # Everyone plays each round together.


def live_length(rounds: int, limit_ms: int) -> int:
    """The longest that a live tournament can take. One round more allows for time given back after downtime."""
    return (rounds + 1) * (limit_ms + BREAK_MS)


class Announced(Event, frozen=True):
    organiser: str | None  # None for the server's weekly tournament.
    name: str
    rules: Rules
    deals: tuple[str, ...]
    limit_ms: int  # For each round.
    closes_at: int
    public: bool = False
    starts_at: int | None = None
    live: bool = False
    series: str | None = None
    number: int = 0  # In its series, from 1.


class Opened(Event, frozen=True):
    """A tournament that has a start time has started. A live one has such an event for each round."""

    round: int
    opens_at: int


class Closed(Event, frozen=True):
    """No round begins any more. Those under way are being timed out."""


class Ended(Event, frozen=True):
    """Every round has ended, so the deals and games are open."""


class Listed(Event, frozen=True):
    """A moderator took a public tournament off the list, or put it back."""

    listed: bool


TournamentEvent: TypeAlias = Announced | Opened | Closed | Ended | Listed


class Tournament(Struct, frozen=True, gc=False):
    id: str
    last: Record[TournamentEvent]
    announced: Announced
    closes_at: int  # Earlier than announced, if it was closed early.
    public: bool
    is_closed: bool = False
    is_over: bool = False
    opened: Opened | None = None  # The latest.

    @property
    def due_at(self) -> int:
        """From when the server may have something to do: to start it, to go on to the next round, or to close it."""
        announced = self.announced
        if announced.starts_at and not self.opened:
            return min(announced.starts_at, self.closes_at)
        if announced.live and self.opened:
            return min(self.opened.opens_at + min(SHORTEST_ROUND_MS, announced.limit_ms), self.closes_at)
        return self.closes_at

    def time_for(self, number: int, now: int) -> tuple[int, int]:
        """How late a round that begins now is, and how long it has. It is refused if it cannot begin now."""
        announced = self.announced
        if self.is_closed or now >= self.closes_at:
            raise IllegalAction("This tournament is over.")
        if announced.starts_at and now < announced.starts_at:
            raise IllegalAction("This tournament has not started.")
        if not announced.live:
            return 0, min(announced.limit_ms, self.closes_at - now)
        if (
            not self.opened
            or number > self.opened.round
            or (number == self.opened.round and now < self.opened.opens_at)
        ):
            raise IllegalAction("This round has not started.")
        if number < self.opened.round or (late_ms := now - self.opened.opens_at) >= announced.limit_ms:
            raise IllegalAction("This round is over.")
        return late_ms, min(announced.limit_ms - late_ms, self.closes_at - now)


def evolve(tournament_id: str, before: Tournament | None, record: Record[TournamentEvent]) -> Tournament:
    event = record.event
    if before is None or isinstance(event, Announced):
        if before or not isinstance(event, Announced):
            raise ValueError("a tournament is announced once, by its first event")
        return Tournament(tournament_id, record, event, event.closes_at, event.public)
    if isinstance(event, Opened):
        return replace(before, last=record, opened=event)
    if isinstance(event, Listed):
        return replace(before, last=record, public=event.listed)
    closes_at = min(before.closes_at, record.at)
    return replace(before, last=record, closes_at=closes_at, is_closed=True, is_over=isinstance(event, Ended))
