"""Replaying the whole log, to check the derived tables against it or to make them anew."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import Any

from sqlalchemy import Column, Connection, Table, delete, func, literal, select, text, tuple_, update

from klondike.errors import Damaged
from klondike.store.bulk import Row, deleting, execute, inserting
from klondike.store.projections import DERIVED, rows_after
from klondike.store.streams import KINDS, STORED, Kind, Stored, starts_with
from klondike.store.tables import events, instance

PAGE = 20_000  # Events read at a time.
STREAMS_AT_ONCE = 500


@dataclass
class Report:
    streams: int = 0
    events: int = 0
    faults: list[str] = field(default_factory=list)


@dataclass
class _Batch:
    """What some streams of one kind should have left in the derived tables."""

    rows: dict[Table, list[Row]]
    whole: list[str] = field(default_factory=list)


def count_events(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(events)) or 0


def check(connection: Connection, progress: Callable[[int], None] = lambda events: None) -> Report:
    report = Report()
    for state_type, owners in DERIVED.items():
        kind = KINDS[state_type]
        for batch in _replayed(connection, kind, owners, report, progress):
            for owner in owners:
                stored = connection.execute(select(owner.table).where(owner.in_(batch.whole))).mappings()
                have, want = (
                    Counter(frozenset(row.items()) for row in rows) for rows in (stored, batch.rows[owner.table])
                )
                for stream_id in sorted({dict(row)[owner.name] for row in (have - want) + (want - have)}):
                    report.faults.append(f"The table {owner.table} disagrees with the log of {kind.prefix}{stream_id}.")
        for owner in owners:
            for stream_id in connection.scalars(select(owner).where(_lacks_log(kind, owner)).distinct()):
                report.faults.append(
                    f"The table {owner.table} has rows for {kind.prefix}{stream_id}, which has no log."
                )
    return report


def rebuild(connection: Connection, progress: Callable[[int], None] = lambda events: None) -> Report:
    """A stream whose log is damaged keeps the rows that it had."""
    if connection.dialect.name == "postgresql":
        connection.execute(text("LOCK TABLE events IN SHARE ROW EXCLUSIVE MODE"))
    report = Report()
    for state_type, owners in DERIVED.items():
        kind = KINDS[state_type]
        for owner in owners:
            connection.execute(delete(owner.table).where(_lacks_log(kind, owner)))
        for batch in _replayed(connection, kind, owners, report, progress):
            for owner in owners:
                execute(connection, deleting(owner, batch.whole))
                execute(connection, inserting(owner.table, batch.rows[owner.table]))
    connection.execute(update(instance).values(rebuild_due=False))
    return report


def _lacks_log(kind: Kind[Any], owner: Column[Any]) -> Any:
    return ~select(events.c.version).where(events.c.stream == literal(kind.prefix) + owner).exists()


def _replayed(
    connection: Connection,
    kind: Kind[Any],
    owners: tuple[Column[Any], ...],
    report: Report,
    progress: Callable[[int], None],
) -> Iterator[_Batch]:
    batch = _Batch({owner.table: [] for owner in owners})
    for stream, group in groupby(_events_of(connection, kind), itemgetter(0)):
        stream_id, stored = stream.removeprefix(kind.prefix), [row[1:] for row in group]
        report.streams += 1
        report.events += len(stored)
        try:
            rows = rows_after(kind.replay(stream_id, stored))
        except Damaged as damage:
            report.faults.append(str(damage))
            continue
        batch.whole.append(stream_id)
        for table, kept in batch.rows.items():
            kept += rows[table]
        if len(batch.whole) == STREAMS_AT_ONCE:
            yield batch
            progress(report.events)
            batch = _Batch({owner.table: [] for owner in owners})
    yield batch
    progress(report.events)


def _events_of(connection: Connection, kind: Kind[Any]) -> Iterator[Stored]:
    key = (events.c.stream, events.c.version)
    query = select(events.c.stream, *STORED).order_by(*key).limit(PAGE)
    page = connection.execute(query.where(starts_with(events.c.stream, kind.prefix))).all()
    while page:
        yield from page
        rest = tuple_(*key) > tuple_(*map(literal, page[-1][:2])), events.c.stream < kind.prefix + "~"
        page = connection.execute(query.where(*rest)).all()
