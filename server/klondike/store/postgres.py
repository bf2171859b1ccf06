"""PostgreSQL, which several nodes can share."""

import asyncio
import re
from functools import cache, partial
from typing import Any

import asyncpg
from sqlalchemy.dialects import postgresql
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from klondike.store.bulk import Commit, Shape
from klondike.store.database import Conflict, Database, Outage, P, Query, T, translated

FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)
_CONFLICTS = (asyncpg.IntegrityConstraintViolationError, asyncpg.DivisionByZeroError, asyncpg.DeadlockDetectedError)

# Writes go by key. A plan that was made while a table was small would go on scanning it as it grows.
_BY_KEY = dict.fromkeys(("enable_seqscan", "enable_hashjoin", "enable_mergejoin"), "off")
PLAN_SECONDS = 5  # With one row in a table, any index will do. Such a plan must not outlast the quiet.
_DIALECT = postgresql.dialect()  # type: ignore[no-untyped-call]


class Postgres(Database):
    def __init__(self, url: str, patience: float) -> None:
        self._url, self._patience = url, patience
        self.name = re.sub(r"(?<=//).*@", "", url).partition("?")[0]
        self.statement_seconds: float | None = None  # Unlimited, until a server has migrated.
        # Writes have connections of their own, so that no crowd of readers holds up a move.
        self._writers = self._engine(_BY_KEY, pool_size=2)
        self._committer: asyncpg.Connection | None = None
        # A plan that suits the usual player or deal is ten times slower for the busiest.
        planning = {"plan_cache_mode": "force_custom_plan"}
        self._readers = self._engine(planning, pool_size=6, isolation_level="AUTOCOMMIT")

    def _engine(self, settings: dict[str, str], **options: Any) -> AsyncEngine:
        connect = partial(self.connect, **settings)
        return create_async_engine(
            "postgresql+asyncpg://", async_creator=connect, max_overflow=0, pool_timeout=self._patience, **options
        )

    async def connect(self, **settings: str) -> asyncpg.Connection:
        """asyncpg reads the URL itself, so `sslmode`, `PGPASSWORD` and their kin work as in psql."""
        settings |= {"application_name": "klondike", "jit": "off", "lock_timeout": f"{self._patience}s"}
        try:
            return await asyncpg.connect(
                self._url,
                timeout=min(self._patience, 10),
                server_settings=settings,
                max_cached_statement_lifetime=PLAN_SECONDS,
            )
        except (ValueError, OverflowError):
            raise Outage("the URL is malformed") from None

    async def read(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        with translated(*FAILURES):
            async with asyncio.timeout(self.statement_seconds), self._readers.connect() as connection:
                return await connection.run_sync(query, *args, **kwargs)

    async def snapshot(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        with translated(*FAILURES):
            async with self._writers.execution_options(isolation_level="REPEATABLE READ").begin() as connection:
                return await connection.run_sync(query, *args, **kwargs)

    async def write(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        with translated(*FAILURES):
            async with asyncio.timeout(self.statement_seconds), self._writers.begin() as connection:
                return await connection.run_sync(query, *args, **kwargs)

    async def commit(self, commit: Commit) -> None:
        with translated(*FAILURES):
            if not self._committer or self._committer.is_closed():
                # The server gives up first, since a statement that was merely abandoned would still commit.
                limit = f"{(self.statement_seconds or 0) / 2}s"
                settings = _BY_KEY | {"plan_cache_mode": "force_generic_plan", "statement_timeout": limit}
                self._committer = await self.connect(**settings)
            statement = _as_one_statement(commit.shapes)
            try:
                await self._committer.execute(statement, *commit.parameters, timeout=self.statement_seconds)
            except _CONFLICTS as error:
                raise Conflict from error
            except BaseException:
                self._committer.terminate()  # It may be waiting for a server that has gone.
                raise

    async def close(self) -> None:
        if self._committer:
            self._committer.terminate()
        await self._readers.dispose()
        await self._writers.dispose()


@cache
def _as_one_statement(shapes: tuple[Shape, ...]) -> str:
    """A round trip waits for a turn of the event loop, which under load takes longer than the writes themselves.

    CASE makes the writes happen in order. Plain SQL cannot raise an error, so one that lacks a row divides by zero.
    """
    writes, checks = [], []
    for n, shape in enumerate(shapes):
        rows, least = f"${2 * n + 1}", f"${2 * n + 2}"
        sql = shape.sql(_DIALECT, rows)
        writes.append(f"write_{n} AS ({sql}{'' if shape.only_locks else ' RETURNING 1'})")
        checks.append(f"WHEN (SELECT count(*) FROM write_{n}) < {least} THEN 0")
    return f"WITH {', '.join(writes)} SELECT 1 / CASE {' '.join(checks)} ELSE 1 END"
