"""PostgreSQL, which several nodes can share."""

import asyncio
import re
from functools import partial
from typing import Any

import asyncpg
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from klondike.store.database import Database, Outage, P, Query, T, translated

FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)


class Postgres(Database):
    def __init__(self, url: str, patience: float) -> None:
        self._url, self._patience = url, patience
        self.name = re.sub(r"(?<=//).*@", "", url).partition("?")[0]
        self.statement_seconds: float | None = None  # Unlimited, until a server has migrated.
        # Writes have connections of their own, so that no crowd of readers holds up a move.
        # Writes go by key. A plan that was made while a table was small would go on scanning it as it grows.
        by_key = dict.fromkeys(("enable_seqscan", "enable_hashjoin", "enable_mergejoin"), "off")
        self._writers = self._engine(by_key, pool_size=3)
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
            return await asyncpg.connect(self._url, timeout=min(self._patience, 10), server_settings=settings)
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

    async def close(self) -> None:
        await self._readers.dispose()
        await self._writers.dispose()
