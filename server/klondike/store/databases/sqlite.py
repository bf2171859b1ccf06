"""SQLite, for one node. A whole transaction runs in a thread, so it costs one hand-over however long it is."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing, contextmanager
from operator import methodcaller
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, QueuePool, create_engine

from klondike.errors import Unavailable
from klondike.store.databases.base import Database, Outage, P, Query, T, translated
from klondike.store.databases.relay import Relay

OLDEST = (3, 33)  # For UPDATE ... FROM.
DURABLE = "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"  # On macOS, a plain fsync leaves data in the drive's cache.

CHECKPOINT_PAGES = 1000  # SQLite's default: the commit that makes the -wal this long moves it into the file.
CATCH_UP_ROUNDS = 20

_PRAGMAS = f"{DURABLE}; PRAGMA journal_mode=WAL; PRAGMA foreign_keys=ON; PRAGMA temp_store=MEMORY"

logger = logging.getLogger(__name__)


def connect(target: Path | str, patience: float) -> sqlite3.Connection:
    """`target` is a Path, or a string that holds a URI."""
    options: dict[str, Any] = {"isolation_level": None, "check_same_thread": False, "uri": isinstance(target, str)}
    connection: sqlite3.Connection = sqlite3.connect(target, patience, **options)
    # A byte that is not UTF-8 then damages its own stream, instead of failing every query that passes it.
    connection.text_factory = methodcaller("decode", "utf-8", "replace")
    return connection


def is_corruption(error: BaseException) -> bool:
    code = getattr(getattr(error, "orig", error), "sqlite_errorcode", 0)
    return code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)  # The low byte is the primary code.


@contextmanager
def sole_use(path: Path) -> Iterator[None]:
    """Keep out every other server and restore. The lock is on a file beside the database, and ends with the process."""
    lock = Path(f"{path.resolve()}-lock")
    lock.touch(0o600)  # If this fails it names the cause, which SQLite's error would not.
    with translated(sqlite3.Error):
        connection = connect(lock, 0)
    with closing(connection):
        try:
            connection.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Unavailable(
                    f"A server is using {path} already, or it is being restored. Stop that first."
                ) from None
            raise Unavailable(f"Cannot lock {lock}: {error}.") from None
        yield


def _check_library() -> None:
    needed = f"Klondike needs SQLite {OLDEST[0]}.{OLDEST[1]} or later, with its JSON functions"
    if sqlite3.sqlite_version_info < OLDEST:
        raise Unavailable(f"{needed}. This Python has {sqlite3.sqlite_version}.")
    with closing(sqlite3.connect(":memory:")) as connection:
        try:
            connection.execute("SELECT * FROM json_each('[]')")
        except sqlite3.OperationalError:
            raise Unavailable(f"{needed}. This Python's {sqlite3.sqlite_version} was built without them.") from None


class Sqlite(Database):
    def __init__(self, path: Path, patience: float) -> None:
        _check_library()
        self.path, self.name, self._patience = path, str(path), patience
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=QueuePool)
        self._readers = ThreadPoolExecutor(3, "sqlite-reader")
        self._writer = ThreadPoolExecutor(1, "sqlite-writer")
        self._serving = False
        self._checkpoint_pages = CHECKPOINT_PAGES

    def serve(self) -> Relay:
        self._serving = True
        return Relay()

    def _connect(self) -> sqlite3.Connection:
        connection = connect(self.path, self._patience)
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

    def _in(
        self, threads: ThreadPoolExecutor, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        deadline = time.monotonic() + self._patience

        def unless_late() -> T:
            if time.monotonic() > deadline:
                raise Outage("too many queries are waiting")
            with translated(sqlite3.Error):
                try:
                    return work(*args, **kwargs)
                except Exception as error:
                    if is_corruption(error) and self._serving and not self.corrupt:
                        self.corrupt = True
                        logger.error("The file %s is corrupt. Stop the server, and restore a backup.", self.name)
                    raise

        return asyncio.get_running_loop().run_in_executor(threads, unless_late)

    def _transaction(self, begin: str, query: Callable[[Connection], T]) -> T:
        with self._engine.begin() as connection:
            driver: Any = connection.connection.driver_connection
            if connection.info.get("checkpoint_pages", CHECKPOINT_PAGES) != (pages := self._checkpoint_pages):
                driver.execute(f"PRAGMA wal_autocheckpoint={pages}")
                connection.info["checkpoint_pages"] = pages
            driver.execute(begin)
            return query(connection)

    @asynccontextmanager
    async def checkpoints_put_off(self) -> AsyncIterator[None]:
        """Wrap a long reading in this. The -wal grows meanwhile, and the next commit would have to move all of it."""
        self._checkpoint_pages = 0
        try:
            yield
            await asyncio.to_thread(self._catch_up)
        finally:
            self._checkpoint_pages = CHECKPOINT_PAGES

    def _catch_up(self) -> None:
        """A passive checkpoint blocks no commit. Each round moves what was committed during the one before."""
        with translated(sqlite3.Error), closing(self._connect()) as connection:
            moved = 0
            for _ in range(CATCH_UP_ROUNDS):
                before, (_, _, moved) = moved, connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
                if moved - before < CHECKPOINT_PAGES:
                    return

    async def close(self) -> None:
        for threads in (self._readers, self._writer):
            await asyncio.to_thread(threads.shutdown)
        self._engine.dispose()
