"""Replaying the whole log, to check the derived tables against it or to make them anew."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, islice
from operator import itemgetter
from typing import Any, TypeAlias

from sqlalchemy import Column, Connection, delete, exc, func, literal, select, text, tuple_, update

from klondike.errors import Damaged
from klondike.store.databases.bulk import Values, deleting, execute, inserting
from klondike.store.databases.sqlite import is_corruption
from klondike.store.kinds import KINDS, STORED, Kind, Loss, Rows, Stored, Summary, starts_with, stream_of
from klondike.store.tables import events, instance
from klondike.store.upkeep import losses

PAGE = 20_000  # Events read at a time.
STREAMS_AT_ONCE = 500

Progress: TypeAlias = Callable[[int, int], None]  # Called with the events replayed, and their total.


@dataclass
class Report:
    streams: int = 0
    events: int = 0
    faults: list[str] = field(default_factory=list)
    mendable: int = 0  # How many of the faults a rebuild would mend.
    corrupt: bool = False  # Whether the file itself is corrupt, in which case nothing else was checked.


def check(connection: Connection, progress: Progress = lambda done, total: None) -> Report:
    if (report := check_pages(connection)).corrupt:
        return report
    for kind, key, ids, rows in _derived(connection, report, progress):
        stored = connection.execute(select(key.table).where(key.in_(ids))).mappings()
        have, want = (Counter(frozenset(row.items()) for row in each) for each in (stored, rows))
        for stream_id in sorted({dict(row)[key.name] for row in (have - want) + (want - have)}):
            report.faults.append(f"The table {key.table} disagrees with the log of {kind.prefix}{stream_id}.")
            report.mendable += 1
    for kind, key, condition in _strays():
        for stream_id in connection.scalars(select(key).where(condition).distinct()):
            report.faults.append(f"The table {key.table} has rows for {kind.prefix}{stream_id}, which is unknown.")
            report.mendable += 1
    return report


def rebuild(connection: Connection, progress: Progress = lambda done, total: None) -> Report:
    """Remakes the derived rows. A stream whose log is damaged or missing keeps its rows, which are all that is left."""
    if connection.dialect.name == "postgresql":
        connection.execute(text("LOCK TABLE events IN SHARE ROW EXCLUSIVE MODE"))
    if (report := check_pages(connection)).corrupt:
        return report
    for kind, key, condition in _strays():
        for stream_id in connection.scalars(select(key).where(condition).distinct()):
            report.faults.append(f"The table {key.table} had rows for {kind.prefix}{stream_id}, which is unknown.")
        connection.execute(delete(key.table).where(condition))
    for _, key, ids, rows in _derived(connection, report, progress):
        execute(connection, deleting(key, ids))
        execute(connection, inserting(key.table, rows))
    connection.execute(update(instance).values(rebuild_due=False))
    return report


def check_pages(connection: Connection) -> Report:
    """SQLite's own check of its pages and indexes. It leaves out foreign keys, which `losses` covers."""
    if connection.dialect.name != "sqlite":
        return Report()
    try:
        found = [line for row in connection.scalars(text("PRAGMA integrity_check")) for line in row.splitlines()]
    except exc.DatabaseError as error:
        if not is_corruption(error):
            raise
        found = [str(error.orig)]
    faults = [f"The file is corrupt: {line}." for line in found if line != "ok" and not line.startswith("***")]
    return Report(faults=faults, corrupt=bool(faults))


def _derived(
    connection: Connection, report: Report, progress: Progress
) -> Iterator[tuple[Kind[Any], Column[Any], list[str], list[Values]]]:
    """Yields the rows that a batch of sound streams should have in one table. Damaged streams go in the report."""
    total = connection.scalar(select(func.count()).select_from(events)) or 0
    kept: set[str] = set()

    def note(found: Iterable[Loss]) -> None:
        for fault, keep in found:
            report.faults += [fault] if fault else []
            kept.update(keep)

    # Witnesses are replayed first, since they can show that a log of another kind has lost events.
    for kind in sorted(KINDS.values(), key=lambda kind: kind.witness is not None):
        keys = (*kind.keys, *kind.lasting_keys)
        replayed = _replayed(connection, kind, report)
        while batch := list(islice(replayed, STREAMS_AT_ONCE)):
            note(losses.in_streams(connection, kind, [summary for summary, _ in batch]))
            whole = {summary.last.id: rows for summary, rows in batch if stream_of(summary.last) not in kept}
            for key in keys:
                yield kind, key, list(whole), [row for rows in whole.values() for row in rows[key.table]]
            progress(report.events, total)
        for stream_id in connection.scalars(select(keys[0]).where(_lacks_log(kind, keys[0])).distinct()):
            report.faults.append(f"The log of {kind.prefix}{stream_id} is missing, yet {keys[0].table} has its row.")
    note(losses.in_primary_tables(connection))
    if total > report.events:
        report.faults.append(f"Events that belong to no known kind of stream: {total - report.events:,}.")


def _strays() -> Iterator[tuple[Kind[Any], Column[Any], Any]]:
    """Rows that name a stream which has neither a log nor a row in its main table."""
    for kind in KINDS.values():
        main, *others = (*kind.keys, *kind.lasting_keys)
        for key in others:
            yield kind, key, ~select(main).where(main == key).exists() & _lacks_log(kind, key)


def _lacks_log(kind: Kind[Any], key: Column[Any]) -> Any:
    return ~select(events.c.version).where(events.c.stream == literal(kind.prefix) + key).exists()


def _replayed(connection: Connection, kind: Kind[Any], report: Report) -> Iterator[tuple[Summary[Any], Rows]]:
    for stream, group in groupby(_events_of(connection, kind), itemgetter(0)):
        stored = [row[1:] for row in group]
        report.streams += 1
        report.events += len(stored)
        try:
            states = [*kind.replay(stream.removeprefix(kind.prefix), stored)]
        except Damaged as damage:
            report.faults.append(str(damage))
        else:
            yield kind.summary(states), kind.rows_after(states)


def _events_of(connection: Connection, kind: Kind[Any]) -> Iterator[Stored]:
    order = (events.c.stream, events.c.version)
    query = select(events.c.stream, *STORED).order_by(*order).limit(PAGE)
    page = connection.execute(query.where(starts_with(events.c.stream, kind.prefix))).all()
    while page:
        yield from page
        rest = tuple_(*order) > tuple_(*map(literal, page[-1][:2])), events.c.stream < kind.prefix + "~"
        page = connection.execute(query.where(*rest)).all()
