"""Opening connections to PostgreSQL, straight or through a pooler, and telling when one has died."""

import asyncio
import logging
import time
from contextlib import AsyncExitStack
from typing import Any

import asyncpg

from klondike.store.databases.base import Outage
from klondike.store.databases.postgres_url import PostgresUrl

FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)
IDLE_SECONDS = 10.0  # A connection that has been idle for longer may have been dropped silently by the network.
PING_SECONDS = 1.0

_USUAL = {"jit": "off", "tcp_keepalives_idle": "60"}  # Some clouds forget a connection after four quiet minutes.
_SET = "SELECT set_config(name, value, false) FROM unnest($1::text[], $2::text[]) AS given (name, value)"
_UNKNOWN = "SELECT name FROM unnest($1::text[]) AS name WHERE current_setting(name, true) IS NULL AND name !~ '[.]'"

logger = logging.getLogger(__name__)


class Session(asyncpg.Connection):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._used_at = time.monotonic()

    async def is_alive(self) -> bool:
        """Call this before each use. Only a connection that has been idle costs a round trip."""
        last, self._used_at = self._used_at, time.monotonic()
        if self._used_at - last > IDLE_SECONDS and not self.is_closed():
            try:
                await self.execute("SELECT", timeout=PING_SECONDS)
            except (OSError, *FAILURES):
                self.terminate()
        return not self.is_closed()


class Sessions:
    def __init__(self, url: PostgresUrl, patience: float) -> None:
        self._url, self._seconds = url, url.timeout or min(patience, 10)
        self._settings: dict[str, str] | None = None  # The URL's settings, once `_probe_server` has checked them.

    async def open(self, settings: dict[str, str]) -> Session:
        """Settings are sent after the handshake, because a pooler refuses them as part of it."""
        try:
            async with asyncio.timeout(self._seconds), AsyncExitStack() as on_failure:
                if self._settings is None:
                    self._settings = await self._probe_server()
                session = await self._connect(on_failure)
                settings = _USUAL | self._settings | settings
                await session.execute(_SET, list(settings), list(settings.values()))
                on_failure.pop_all()
                return session
        except TimeoutError:
            raise Outage(f"no connection within {self._seconds:g} s") from None
        except asyncpg.ClientConfigurationError as error:
            if "root certificate" not in str(error):
                raise Outage(str(error).partition("\n")[0]) from None
            raise Outage("this sslmode needs a root certificate: add sslrootcert=system or sslrootcert=FILE") from None
        except asyncpg.DataError as error:  # The server refused the value of a setting.
            raise Outage(str(error).partition("\n")[0]) from None
        except (ValueError, IndexError, OverflowError) as error:
            # A bad certificate is an OSError too, and safe to show. Other errors may quote the URL and its password.
            raise Outage(str(error) if isinstance(error, OSError) else "the URL is malformed") from None

    async def _connect(self, stack: AsyncExitStack, **options: Any) -> Session:
        session: Session = await asyncpg.connect(**self._url.arguments, connection_class=Session, **options)
        stack.callback(session.terminate)
        return session

    async def _probe_server(self) -> dict[str, str]:
        """Returns the URL's settings that the server knows. It sets none, since a pooler may share the session."""
        async with AsyncExitStack() as stack:
            first = await self._connect(stack, statement_cache_size=0)
            if (process := await _process(first)) != first.get_server_pid():  # There is a pooler.
                second = await self._connect(stack, statement_cache_size=0)
                # In transaction mode, a pooler hands out either the session last given back, or each in turn.
                if await _process(first) != process or await _process(second) == process:
                    raise Outage(
                        "it is behind a pooler in transaction mode, which loses settings, prepared statements and "
                        "LISTEN. Give the URL of a direct connection, or of a pool in session mode"
                    )
                await second.close()
            unknown = [row["name"] for row in await first.fetch(_UNKNOWN, list(self._url.settings))]
            await first.close()
        for warning in self._url.warnings:
            logger.warning("%s", warning)
        if unknown:
            logger.warning("These parameters of the database's URL are ignored: %s.", ", ".join(unknown))
        return {name: value for name, value in self._url.settings.items() if name not in unknown}


async def _process(session: Session) -> int:
    async with session.transaction():  # The transaction keeps preparing and running the query in one process.
        return int(await session.fetchval("SELECT pg_backend_pid()"))
