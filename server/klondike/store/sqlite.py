"""SQLite, for one node. A whole transaction runs in a thread, so it costs one hand-over however long it is."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, QueuePool, create_engine
from sqlalchemy.dialects import sqlite

from klondike.store.bulk import Commit, Shape
from klondike.store.database import Conflict, Database, Outage, P, Query, T, translated

_PRAGMAS = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON; PRAGMA temp_store=MEMORY"
_DIALECT = sqlite.dialect()


class Sqlite(Database):
    def __init__(self, path: Path, patience: float) -> None:
        self.path, self.name, self._patience = path, str(path), patience
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=QueuePool)
        self._readers = ThreadPoolExecutor(3, "sqlite-reader")
        self._writer = ThreadPoolExecutor(1, "sqlite-writer")
        self._committer: Committer | None = None

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, timeout=self._patience, isolation_level=None, check_same_thread=False)
        deadline = time.monotonic() + self._patience
        while True:
            try:
                connection.executescript(_PRAGMAS)
                return connection
            except sqlite3.Error as error:
                # Switching a new file to WAL does not wait for locks as other statements do.
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    connection.close()
                    raise
                time.sleep(0.01)

    async def read(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._in(self._readers, self._transaction, "BEGIN", lambda c: query(c, *args, **kwargs))

    snapshot = read

    async def write(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._in(self._writer, self._transaction, "BEGIN IMMEDIATE", lambda c: query(c, *args, **kwargs))

    async def commit(self, commit: Commit) -> None:
        await self._in(self._writer, self._commit, commit)

    def _in(
        self, threads: ThreadPoolExecutor, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        deadline = time.monotonic() + self._patience

        def unless_late() -> T:
            if time.monotonic() > deadline:
                raise Outage("too many queries are waiting")
            with translated(sqlite3.Error):
                return work(*args, **kwargs)

        return asyncio.get_running_loop().run_in_executor(threads, unless_late)

    def _transaction(self, begin: str, query: Callable[[Connection], T]) -> T:
        with self._engine.begin() as connection:
            driver: Any = connection.connection.driver_connection
            driver.execute(begin)
            return query(connection)

    def _commit(self, commit: Commit) -> None:
        self._committer = self._committer or Committer(self._connect())
        self._committer.commit(commit)

    async def close(self) -> None:
        for threads in (self._readers, self._writer):
            await asyncio.to_thread(threads.shutdown)
        if self._committer:
            self._committer.connection.close()
        self._engine.dispose()


class Committer:
    """Runs a commit as one statement: an insertion into a temporary view, whose trigger makes the writes.

    Between two statements a thread must win the interpreter back from the event loop, which under load takes longer
    than the statements themselves.
    """

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self._statements: dict[tuple[Shape, ...], str] = {}

    def commit(self, commit: Commit) -> None:
        statement = self._statements.get(commit.shapes) or self._prepare(commit.shapes)
        try:
            self.connection.execute(statement, commit.parameters)
        except sqlite3.IntegrityError as error:
            raise Conflict from error

    def _prepare(self, shapes: tuple[Shape, ...]) -> str:
        view, columns, body = f"commit_{len(self._statements)}", [], []
        for n, shape in enumerate(shapes):
            columns.extend([f"NULL AS rows_{n}", f"NULL AS least_{n}"])
            sql = shape.sql(_DIALECT, f"NEW.rows_{n}")
            if shape.only_locks:
                found = f"(SELECT count(*) FROM ({sql}))"
            else:
                body.append(f"{sql};")
                found = "changes()"
            body.append(f"SELECT RAISE(ABORT, 'a row has gone') WHERE {found} < NEW.least_{n};")
        self.connection.executescript(f"""
            DROP VIEW IF EXISTS temp.{view};
            CREATE TEMP VIEW {view} AS SELECT {", ".join(columns)};
            CREATE TEMP TRIGGER {view} INSTEAD OF INSERT ON {view} BEGIN {" ".join(body)} END;
        """)
        return self._statements.setdefault(shapes, f"INSERT INTO {view} VALUES ({', '.join('?' * len(columns))})")
