"""A tournament, which holds no players, so that any number can enter at once. Each has a stream of their own."""

from typing import NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from klondike.game.records import Event, Record
from klondike.rules.options import Rules

MOST_ROUNDS, LONGEST_NAME = 20, 64


class Plan(NamedTuple):
    """A tournament that has no deals yet."""

    name: str
    rules: Rules
    rounds: int
    limit_ms: int
    closes_at: int
    public: bool


class Announced(Event, frozen=True):
    organiser: str | None  # None for the server's weekly tournament.
    name: str
    rules: Rules
    deals: tuple[str, ...]
    limit_ms: int  # For each round.
    closes_at: int
    public: bool = False


class Closed(Event, frozen=True):
    """No round begins any more. Those under way are being timed out."""


class Ended(Event, frozen=True):
    """Every round has ended, so the deals and games are open."""


class Listed(Event, frozen=True):
    """A moderator took a public tournament off the list, or put it back."""

    listed: bool


TournamentEvent: TypeAlias = Announced | Closed | Ended | Listed


class Tournament(Struct, frozen=True, gc=False):
    id: str
    last: Record[TournamentEvent]
    announced: Announced
    closes_at: int  # Earlier than announced, if it was closed early.
    public: bool
    is_closed: bool = False
    is_over: bool = False


def evolve(tournament_id: str, before: Tournament | None, record: Record[TournamentEvent]) -> Tournament:
    event = record.event
    if before is None or isinstance(event, Announced):
        if before or not isinstance(event, Announced):
            raise ValueError("a tournament is announced once, by its first event")
        return Tournament(tournament_id, record, event, event.closes_at, event.public)
    if isinstance(event, Listed):
        return replace(before, last=record, public=event.listed)
    closes_at = min(before.closes_at, record.at)
    return replace(before, last=record, closes_at=closes_at, is_closed=True, is_over=isinstance(event, Ended))
