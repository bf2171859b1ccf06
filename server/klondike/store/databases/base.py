"""Running queries on SQLite or PostgreSQL without holding up the event loop.

A query is a plain function of a SQLAlchemy connection. A commit of the log is a list of writes instead, so that the
writes of many players can be joined into a few statements.
"""

import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar

import sqlalchemy
from sqlalchemy import Connection, exc

from klondike.errors import Unavailable
from klondike.phrases import translatable
from klondike.store.databases.bulk import Write, execute
from klondike.store.databases.relay import Relay

P = ParamSpec("P")
T = TypeVar("T")
Query: TypeAlias = Callable[Concatenate[Connection, P], T]
Row: TypeAlias = sqlalchemy.Row[*tuple[Any, ...]]

PATIENCE = 3.0  # Seconds that a server waits for a lock or a connection before it answers `unavailable`.

# Errors are told apart by PostgreSQL's SQLSTATE, or by SQLite's name for them.
_LOST_RACES = ("23505", "40001", "40P01", "SQLITE_CONSTRAINT_UNIQUE", "SQLITE_CONSTRAINT_PRIMARYKEY")
_BROKEN_CONSTRAINTS = ("23", "SQLITE_CONSTRAINT")
_BAD_VALUES = "22"


class Conflict(Exception):
    """Another write won a race, so nothing was written. Read again, and decide again."""


class Fault(Exception):
    """The database refused what it should never have been sent. Nothing was written, and trying again cannot help."""


class Outage(Unavailable):
    """The database failed. A write may or may not have landed. `cause` is for operators, not for players."""

    def __init__(self, cause: str) -> None:
        super().__init__(translatable("The server cannot reach its database just now."))
        self.cause = cause

    def report(self) -> None:
        """Log the cause, unless it has been logged within this minute: an outage fails thousands of requests."""
        _log_once(self.cause, int(time.time() // 60))


@lru_cache(maxsize=32)
def _log_once(cause: str, minute: int) -> None:
    logging.getLogger(__name__).error("The database failed: %s", cause)


class Database(ABC):
    name: str  # Used in messages, so it holds no password.
    corrupt = False  # Set once a query of a serving node has found the database corrupt.

    @abstractmethod
    def serve(self) -> Relay:
        """Prepares for serving, and returns the way to the other nodes."""

    @abstractmethod
    async def read(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Each statement sees all that was committed before it."""

    @abstractmethod
    async def snapshot(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """All statements see the database as it was at one moment."""

    @abstractmethod
    async def write(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """One transaction, durable when this returns."""

    async def commit(self, writes: Sequence[Write]) -> None:
        """All of the writes or none, durable when this returns."""
        await self.write(in_order, writes)

    @abstractmethod
    async def close(self) -> None: ...


def in_order(connection: Connection, writes: Sequence[Write]) -> None:
    """Runs one statement for each write, so each sees the effects of those before it."""
    for write in writes:
        if execute(connection, write) < write.least:
            raise Conflict


@contextmanager
def translated(*failures: type[Exception]) -> Iterator[None]:
    """Turns the drivers' many errors into Conflict, Fault or Outage, whose messages never quote a parameter."""
    errors: tuple[type[Exception], ...] = (exc.DBAPIError, exc.TimeoutError, OSError, *failures)
    try:
        yield
    except errors as error:
        cause = getattr(error, "orig", None) or error
        code = getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorname", None) or ""
        summary = str(cause).partition("\n")[0] or type(cause).__name__  # Later lines quote the row.
        if code in _LOST_RACES:
            raise Conflict(summary) from None
        if code.startswith(_BROKEN_CONSTRAINTS):
            raise Fault(summary).with_traceback(error.__traceback__) from None
        if code.startswith(_BAD_VALUES):
            raise Fault(f"a value was refused (SQLSTATE {code})").with_traceback(error.__traceback__) from None
        raise Outage(summary) from None
