"""Copying a whole database from SQLite into another, as it stands at one moment."""

import asyncio
from collections.abc import Callable
from typing import Any

from sqlalchemy import Connection, Table, delete, func, insert, select

from klondike.errors import BadRequest
from klondike.store.databases.base import Database
from klondike.store.databases.bulk import Values
from klondike.store.databases.sqlite import Sqlite
from klondike.store.tables import events, instance, moderation, players, schema

PAGE = 5000


async def copy(source: Sqlite, target: Database, progress: Callable[[int, int], None]) -> int:
    """Both databases must be migrated. The target is written in one transaction, so a failed copy leaves it empty."""

    def fill(connection: Connection, reader: Connection) -> int:
        if any(connection.execute(select(table).limit(1)).first() for table in (events, players, moderation)):
            raise BadRequest(f"The database {target.name} is in use already; a copy needs an empty one.")
        connection.execute(delete(instance))
        total, done = sum(_size(reader, table) for table in schema.sorted_tables), 0
        for table in schema.sorted_tables:
            for page in reader.execute(select(table)).mappings().partitions(PAGE):
                rows: list[Values] = [dict(row) for row in page]
                connection.execute(insert(table), rows)
                progress(done := done + len(rows), total)
        return done

    loop = asyncio.get_running_loop()

    def hold_snapshot(reader: Connection) -> int:
        return asyncio.run_coroutine_threadsafe(target.write(fill, reader), loop).result()

    return await source.snapshot(hold_snapshot)


def _size(connection: Connection, table: Table) -> Any:
    return connection.scalar(select(func.count()).select_from(table))
