"""What the store needs to know of a kind of stream.

The log, the caches, `check`, `rebuild`, signing in and deleting a player all loop over `KINDS`, and name no kind. To
add one, describe it in a new file in `streams/`.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

import msgspec
from sqlalchemy import Column, ColumnElement, Connection, Table, bindparam, delete, func, select

from klondike.errors import Damaged
from klondike.game.records import Event, MergedOut, Record
from klondike.phrases import Phrase
from klondike.store.databases.base import Row
from klondike.store.databases.bulk import Values, Write, deleting, execute, inserting
from klondike.store.tables import events

FORMAT = 1  # The format of an event's body. Events are never rewritten, so `Kind.record` would upgrade older ones.
ERASED_STREAMS, ERASED_EVENTS = 100, 3000  # The most in one step of an erasure, so that no move waits long for it.
KEYS_AT_ONCE = 1000


class State(Protocol):
    """The state of a stream after its events so far."""

    @property
    def id(self) -> str: ...

    @property
    def last(self) -> Record[Any]: ...


S = TypeVar("S", bound=State)
K = TypeVar("K", bound="Kind[Any]")
Rows: TypeAlias = dict[Table, list[Values]]
Stored: TypeAlias = Sequence[Any]  # An event as the database gives it: the values of STORED.
STORED = (events.c.version, events.c.at, events.c.format, events.c.body, events.c.request)


class Merge(NamedTuple):
    """The event that brings a guest's stream into an account's, and what must be committed with it."""

    event: Event
    also: Sequence[Write] = ()


class Summary(NamedTuple, Generic[S]):
    """What `check` keeps of a stream once it has replayed it."""

    last: S
    names: Collection[str] = ()  # The other streams that this one refers to. Their logs must exist.
    facts: Collection[Any] = ()  # Whatever else its kind wants to compare.


class Loss(NamedTuple):
    fault: str | None
    keep: Sequence[str] = ()  # The streams that have lost events. `rebuild` leaves their derived rows alone.


class Kind(Generic[S]):
    # Every kind must set the next five attributes.
    state: type[S]
    prefix: ClassVar[str]  # A stream's name in the log is this prefix followed by its id.
    event_types: ClassVar[Any]
    evolve: ClassVar["staticmethod[[str, Any, Record[Any]], Any]"]
    keys: ClassVar[tuple[Column[Any], ...]]  # For each table of `rows`, the column that holds the stream's id.

    lasting_keys: ClassVar[tuple[Column[Any], ...]] = ()  # The same for the tables of `lasting_rows`.
    unknown: ClassVar[Phrase]  # The refusal for an id that has no stream, if players can ask for one.
    personal: ClassVar[bool] = False  # Whether each stream belongs to one player, and has the id PLAYER or PLAYER/...
    merged_out: ClassVar[Event] = MergedOut()  # The last event of a guest's stream that has been merged.
    after_sign_in: ClassVar[tuple[type, ...]] = (MergedOut,)  # The events that a signed-in guest's stream still takes.
    witness: ClassVar[type | None] = None  # Another kind of state, whose streams are passed to `check_witnesses`.

    def __init__(self) -> None:
        self._decode = msgspec.json.Decoder(self.event_types).decode

    # Derived rows

    def rows(self, state: S) -> Rows:
        """The rows that show this state. The next event replaces them."""
        raise NotImplementedError

    def lasting_rows(self, state: S) -> Rows:
        """The rows that the state's last event adds, and that later events leave alone."""
        return {}

    def rows_after(self, states: Sequence[S]) -> Rows:
        """The rows that these successive states leave in each table. The states may be of many streams."""
        rows: Rows = {key.table: [] for key in (*self.keys, *self.lasting_keys)}
        for some in (*map(self.lasting_rows, states), *map(self.rows, {each.id: each for each in states}.values())):
            for table, more in some.items():
                rows[table] += more
        return rows

    def writes(self, states: Sequence[S]) -> list[Write]:
        """The writes that bring the derived tables up to date with these new states."""
        ids = [state.id for state in states]
        added = [inserting(table, rows) for table, rows in self.rows_after(states).items()]
        return [*(deleting(key, ids) for key in self.keys), *added]

    def news(self, state: S) -> Iterable[tuple[str, str]]:
        """What the state's last event has changed for those who follow it, each as a feed's subject and an id."""
        return ()

    # Players

    def owner(self, state: S) -> str | None:
        return state.id.partition("/")[0] if self.personal else None

    def player_to_lock(self, state: S) -> str | None:
        """The player who must not be deleted, nor sign in, while the state's last event is committed."""
        return self.owner(state)

    def merge(self, connection: Connection, guest: S, account: S | None) -> Merge | None:
        """How a guest's personal stream joins the account's at sign-in. None leaves it with the guest."""
        return None

    def erase(self, connection: Connection, player: str) -> list[str] | None:
        """Takes one step in erasing a deleted player. Returns the erased streams' ids, or None if none is left."""
        if not self.personal:
            return None
        own = self.prefix + player
        theirs = select(events.c.stream, events.c.version).where(events.c.stream >= own, events.c.stream < f"{own}/~")
        # A stream can be of any length, so it is deleted from its end. What each step leaves is then a valid log.
        last_first = theirs.order_by(events.c.stream.desc(), events.c.version.desc()).limit(ERASED_EVENTS)
        if not (lowest_versions := list(dict(connection.execute(last_first).all()).items())[:ERASED_STREAMS]):
            return None
        ids = [stream.removeprefix(self.prefix) for stream, _ in lowest_versions]
        for key in (*self.keys, *self.lasting_keys):
            execute(connection, deleting(key, ids))
        *whole, (stream, version) = lowest_versions
        execute(connection, deleting(events.c.stream, [each for each, _ in whole]))
        connection.execute(delete(events).where(events.c.stream == stream, events.c.version >= version))
        return ids

    def still_lists(self, player: str) -> ColumnElement[bool] | None:
        """A condition that something still refers to this erased player. If it holds, their nameless row is kept."""
        return None

    # Damage

    def stand_in(self, stream_id: str, version: int) -> S | None:
        """A state to use in place of a damaged stream, so that play can go on. No rows are derived from it."""
        return None

    def summary(self, states: Sequence[S]) -> Summary[S]:
        return Summary(states[-1])

    def check(self, connection: Connection, some: Sequence[Summary[S]]) -> Iterable[Loss]:
        """Finds the losses that only this kind can detect. Missing owners and named streams are checked for all."""
        return ()

    def check_witnesses(self, connection: Connection, some: Sequence[Summary[Any]]) -> Iterable[Loss]:
        """Finds what streams of this kind have lost, by comparing them with these streams of the `witness` kind."""
        return ()

    # Reading

    def record(self, stored: Stored) -> Record[Any]:
        version, at, body_format, body, request = stored
        if body_format != FORMAT:
            raise ValueError(f"its format is {body_format}, which this release does not know")
        return Record(version, at, self._decode(body), request)

    def replay(self, stream_id: str, rows: Iterable[Stored], state: S | None = None) -> Iterator[S]:
        """The state after each stored event."""
        for stored in rows:
            expected = state.last.version + 1 if state else 1
            try:
                if stored[0] != expected:
                    raise ValueError("it is missing")
                after: S = self.evolve(stream_id, state, self.record(stored))
            except (ValueError, LookupError, TypeError) as error:
                # A player may be shown this, so a library's own words are left out.
                cause = str(error) if type(error) is ValueError else "it cannot be read"
                where = {"stream": self.prefix + stream_id, "version": str(expected), "cause": cause}
                raise Damaged("The log of {stream} is damaged at event {version}: {cause}.", **where) from None
            yield (state := after)

    def fold(self, stream_id: str, rows: Iterable[Stored], state: S | None = None) -> S | None:
        return [state, *self.replay(stream_id, rows, state)][-1]

    def summaries(self, connection: Connection, ids: Iterable[str]) -> dict[str, Summary[S] | None]:
        """Summarises each stream that has a log. A damaged one gives None, and `check` reports it in its own turn."""
        query = select(events.c.stream, *STORED).order_by(events.c.stream, events.c.version)
        stored = among(connection, query, events.c.stream, {self.prefix + each for each in ids})
        found: dict[str, Summary[S] | None] = {}
        for stream, rows in groupby(stored, lambda row: row.stream):
            stream_id = stream.removeprefix(self.prefix)
            try:
                found[stream_id] = self.summary([*self.replay(stream_id, (row[1:] for row in rows))])
            except Damaged:
                found[stream_id] = None
        return found

    def ids_of(self, connection: Connection, player: str, after: str, limit: int) -> list[str]:
        """The ids of a player's personal streams, in order."""
        own, stream = self.prefix + player, events.c.stream
        theirs = select(stream).where(stream >= own, stream < f"{own}/~", stream > self.prefix + after).distinct()
        return [each.removeprefix(self.prefix) for each in connection.scalars(theirs.order_by(stream).limit(limit))]


KINDS: dict[type, Kind[Any]] = {}  # By the class of their state.


def register(kind: K) -> K:
    KINDS[kind.state] = kind
    return kind


def stream_of(state: State) -> str:
    return KINDS[type(state)].prefix + state.id


def starts_with(ids: ColumnElement[str], prefix: str) -> ColumnElement[bool]:
    """Written as a range, because not every database uses an index for LIKE."""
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
    """Returns 0 for a stream that has no event."""
    return connection.scalar(select(func.max(events.c.version)).where(events.c.stream == stream)) or 0


def among(connection: Connection, query: Any, key: ColumnElement[Any], keys: Iterable[str]) -> Iterator[Row]:
    """The rows of a query for any number of keys."""
    ordered = sorted(keys)
    for start in range(0, len(ordered), KEYS_AT_ONCE):
        yield from connection.execute(query.where(key.in_(ordered[start : start + KEYS_AT_ONCE])))


def by_id(connection: Connection, query: Any, ids: Iterable[str]) -> dict[str, Row]:
    return {row.id: row for row in among(connection, query, query.selected_columns.id, set(ids))}
