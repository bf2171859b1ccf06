"""The kinds of stream in the log, and how their events are written down and read back."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

import msgspec
from sqlalchemy import ColumnElement, Connection, bindparam, func, select

from klondike.errors import Damaged
from klondike.game import deal_history, duellist, entrant, race, state, tournament
from klondike.game.deal_history import DealHistory
from klondike.game.duellist import Duellist
from klondike.game.entrant import Entrant
from klondike.game.events import GameEvent
from klondike.game.race import Race
from klondike.game.records import Record
from klondike.game.state import Game
from klondike.game.tournament import Tournament
from klondike.store.databases.bulk import Row
from klondike.store.tables import events

FORMAT = 1  # Of an event's body. A new format is upgraded to in `Kind.record`; stored events are never rewritten.

State: TypeAlias = Game | DealHistory | Race | Duellist | Tournament | Entrant
S = TypeVar("S", Game, DealHistory, Race, Duellist, Tournament, Entrant)
Stored: TypeAlias = Sequence[Any]  # The values of STORED.

STORED = (events.c.version, events.c.at, events.c.format, events.c.body, events.c.request)


@dataclass(frozen=True)
class Kind(Generic[S]):
    prefix: str
    decode: Callable[[str], Any]
    evolve: Callable[[str, S | None, Record[Any]], S]

    def record(self, stored: Stored) -> Record[Any]:
        version, at, body_format, body, request = stored
        if body_format != FORMAT:
            raise ValueError(f"its format is {body_format}, which this release does not know")
        return Record(version, at, self.decode(body), request)

    def replay(self, stream_id: str, rows: Iterable[Stored], start: S | None = None) -> Iterator[S]:
        """The state after each stored event."""
        now = start
        for stored in rows:
            expected = now.last.version + 1 if now else 1
            try:
                if stored[0] != expected:
                    raise ValueError("it is missing")
                now = self.evolve(stream_id, now, self.record(stored))
            except (ValueError, LookupError, TypeError) as error:
                is_ours = type(error) is ValueError  # A player may meet this, so no library speaks in it.
                cause = error if is_ours else "it cannot be read"
                raise Damaged(
                    "The log of {stream} is damaged at event {version}: {cause}.",
                    stream=self.prefix + stream_id,
                    version=str(expected),
                    cause=str(cause),
                ) from None
            yield now

    def fold(self, stream_id: str, rows: Iterable[Stored], start: S | None = None) -> S | None:
        latest = start
        for latest in self.replay(stream_id, rows, start):  # noqa: B007
            pass
        return latest


GAMES = Kind[Game]("game/", msgspec.json.Decoder(GameEvent).decode, state.evolve)
DEAL_HISTORIES = Kind[DealHistory](
    "player/", msgspec.json.Decoder(deal_history.DealHistoryEvent).decode, deal_history.evolve
)
RACES = Kind[Race]("race/", msgspec.json.Decoder(race.RaceEvent).decode, race.evolve)
DUELLISTS = Kind[Duellist]("duellist/", msgspec.json.Decoder(duellist.DuellistEvent).decode, duellist.evolve)
TOURNAMENTS = Kind[Tournament](
    "tournament/", msgspec.json.Decoder(tournament.TournamentEvent).decode, tournament.evolve
)
ENTRANTS = Kind[Entrant]("entrant/", msgspec.json.Decoder(entrant.EntrantEvent).decode, entrant.evolve)
KINDS: dict[type[State], Kind[Any]] = {
    Game: GAMES,
    DealHistory: DEAL_HISTORIES,
    Race: RACES,
    Duellist: DUELLISTS,
    Tournament: TOURNAMENTS,
    Entrant: ENTRANTS,
}


def stream_of(state: State) -> str:
    return KINDS[type(state)].prefix + state.id


def event_row(state: State) -> Row:
    """The event that made this state."""
    last = state.last
    body = msgspec.json.encode(last.event).decode()
    return {
        "stream": stream_of(state),
        "version": last.version,
        "at": last.at,
        "format": FORMAT,
        "body": body,
        "request": last.request,
    }


def starts_with(ids: ColumnElement[str], prefix: str) -> ColumnElement[bool]:
    """As a range of the index, which LIKE is not on every database."""
    return (ids >= prefix) & (ids < prefix + "~")


_BETWEEN = (
    select(*STORED)
    .where(events.c.stream == bindparam("stream"), events.c.version.between(bindparam("first"), bindparam("last")))
    .order_by(events.c.version)
    .limit(bindparam("limit"))
)
_NO_END = 2**31 - 1


def read_stream(
    connection: Connection, stream: str, first: int = 1, last: int = _NO_END, limit: int = _NO_END
) -> Sequence[Stored]:
    return connection.execute(_BETWEEN, {"stream": stream, "first": first, "last": last, "limit": limit}).all()


def last_version(connection: Connection, stream: str) -> int:
    """0 for a stream that has no event."""
    return connection.scalar(select(func.max(events.c.version)).where(events.c.stream == stream)) or 0


def streams_of(connection: Connection, kind: Kind[Any], player: str, after: str, limit: int) -> list[str]:
    """The ids of a player's deal histories or tournament entries, in order."""
    theirs = starts_with(events.c.stream, f"{kind.prefix}{player}/"), events.c.stream > kind.prefix + after
    streams = connection.scalars(
        select(events.c.stream).where(*theirs).distinct().order_by(events.c.stream).limit(limit)
    )
    return [stream.removeprefix(kind.prefix) for stream in streams]


def read_histories(connection: Connection, ids: Sequence[str]) -> dict[str, list[Stored]]:
    found: dict[str, list[Stored]] = {}
    query = select(events.c.stream, *STORED).where(events.c.stream.in_([DEAL_HISTORIES.prefix + each for each in ids]))
    for stream, *stored in connection.execute(query.order_by(events.c.stream, events.c.version)):
        found.setdefault(stream.removeprefix(DEAL_HISTORIES.prefix), []).append(stored)
    return found
