"""PostgreSQL, which several nodes can share."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from sqlalchemy import event, exc
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from klondike.store.databases.base import PATIENCE, Database, Outage, P, Query, T, translated
from klondike.store.databases.postgres_relay import PostgresRelay
from klondike.store.databases.postgres_sessions import FAILURES, Session, Sessions
from klondike.store.databases.postgres_url import PostgresUrl
from klondike.store.databases.relay import Relay

# Writes go by key. A plan that was made while a table was small would go on scanning it as it grows.
_BY_KEY = dict.fromkeys(("enable_seqscan", "enable_hashjoin", "enable_mergejoin"), "off")
_ONE_MOMENT: dict[str, Any] = {"isolation_level": "REPEATABLE READ"}


class _Pool:
    """Lends connections in the order of asking. SQLAlchemy's queue lets newcomers overtake until a waiter gives up."""

    def __init__(self, connect: Callable[[], Awaitable[Session]], size: int, patience: float, **options: Any) -> None:
        self._turns, self._patience = asyncio.Semaphore(size), patience
        options |= {"pool_size": size, "max_overflow": 0, "pool_timeout": patience}
        self.engine = create_async_engine("postgresql+asyncpg://", async_creator=connect, **options)
        event.listen(self.engine.sync_engine, "checkout", _replace_if_dead)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[AsyncEngine]:
        try:
            async with asyncio.timeout(self._patience):
                await self._turns.acquire()
        except TimeoutError:
            raise Outage(f"every connection was busy for {self._patience:g} s") from None
        try:
            yield self.engine
        finally:
            self._turns.release()


class Postgres(Database):
    def __init__(self, url: str, patience: float) -> None:
        parsed = PostgresUrl(url)
        self.name, self._sessions, self._patience = parsed.name, Sessions(parsed, patience), patience
        self.statement_seconds: float | None = None  # There is no limit until `serve`, since migrating is slow.
        # Writes have connections of their own, so that no crowd of readers holds up a move.
        self._writers = _Pool(partial(self.connect, **_BY_KEY), 2, patience)
        # A plan that suits the usual player or deal is ten times slower for the busiest.
        planning = partial(self.connect, plan_cache_mode="force_custom_plan")
        self._readers = _Pool(planning, 6, patience, isolation_level="AUTOCOMMIT")

    def serve(self) -> Relay:
        self.statement_seconds = 3 * PATIENCE
        return PostgresRelay(partial(self.connect, synchronous_commit="off"))

    async def connect(self, **settings: str) -> Session:
        settings["lock_timeout"] = f"{self._patience}s"
        return await self._sessions.open(settings)

    async def read(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        with translated(*FAILURES):
            async with self._readers.turn() as pool, asyncio.timeout(self.statement_seconds), pool.connect() as lent:
                return await lent.run_sync(query, *args, **kwargs)

    async def snapshot(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        with translated(*FAILURES):
            async with self._writers.turn() as pool, pool.execution_options(**_ONE_MOMENT).begin() as lent:
                return await lent.run_sync(query, *args, **kwargs)

    async def write(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        with translated(*FAILURES):
            async with self._writers.turn() as pool, asyncio.timeout(self.statement_seconds), pool.begin() as lent:
                return await lent.run_sync(query, *args, **kwargs)

    async def close(self) -> None:
        await self._readers.engine.dispose()
        await self._writers.engine.dispose()


def _replace_if_dead(connection: Any, *_: object) -> None:
    """SQLAlchemy's `pool_pre_ping` would add round trips to every query, and wait without limit for their answer."""
    if not connection.run_async(Session.is_alive):
        raise exc.DisconnectionError
