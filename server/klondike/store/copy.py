"""Copying a whole database, as it stands at one moment."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Table, delete, func, insert, select

from klondike.errors import BadRequest
from klondike.store.bulk import Row
from klondike.store.database import Database, translated
from klondike.store.sqlite import Sqlite
from klondike.store.tables import events, instance, players, schema

PAGE = 5000


def back_up(source: Sqlite, destination: Path) -> None:
    """The copy appears under its name only when it is whole."""
    partial = destination.with_name(destination.name + ".partial")
    try:
        with translated(sqlite3.Error):
            partial.unlink(missing_ok=True)
            partial.touch(0o600)
            with closing(sqlite3.connect(source.path)) as live, closing(sqlite3.connect(partial)) as copy:
                live.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")  # One file, which needs no other beside it.
            partial.replace(destination)
    finally:
        if partial.exists():
            partial.unlink()


async def copy(source: Sqlite, target: Database, progress: Callable[[int, int], None]) -> int:
    """Both are migrated already. The target changes in one transaction, so a copy that fails leaves it empty."""

    def fill(connection: Connection, reader: Connection) -> int:
        if any(connection.execute(select(table).limit(1)).first() for table in (events, players)):
            raise BadRequest(f"The database {target.name} is in use already; a copy needs an empty one.")
        connection.execute(delete(instance))
        total, done = sum(_size(reader, table) for table in schema.sorted_tables), 0
        for table in schema.sorted_tables:
            for page in reader.execute(select(table)).mappings().partitions(PAGE):
                rows: list[Row] = [dict(row) for row in page]
                connection.execute(insert(table), rows)
                progress(done := done + len(rows), total)
        return done

    loop = asyncio.get_running_loop()

    def hold_snapshot(reader: Connection) -> int:
        return asyncio.run_coroutine_threadsafe(target.write(fill, reader), loop).result()

    return await source.snapshot(hold_snapshot)


def _size(connection: Connection, table: Table) -> Any:
    return connection.scalar(select(func.count()).select_from(table))
