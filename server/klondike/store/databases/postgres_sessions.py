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
IDLE_SECONDS = 10.0  # A connection that has been quiet for longer may have been dropped on the way without a word.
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
        """Ask before each use. A connection that is in steady use answers without a round trip."""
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
        self._settings: dict[str, str] | None = None  # The URL's, once the server has been looked over.

    async def open(self, settings: dict[str, str]) -> Session:
        """Settings follow the handshake, since a pooler refuses them as part of it."""
        try:
            async with asyncio.timeout(self._seconds), AsyncExitStack() as on_failure:
                if self._settings is None:
                    self._settings = await self._look_over()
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
        except asyncpg.DataError as error:  # A setting's value.
            raise Outage(str(error).partition("\n")[0]) from None
        except (ValueError, IndexError, OverflowError) as error:
            # A certificate that does not verify is both kinds of error. The others may quote the URL.
            raise Outage(str(error) if isinstance(error, OSError) else "the URL is malformed") from None

    async def _connect(self, stack: AsyncExitStack, **options: Any) -> Session:
        session: Session = await asyncpg.connect(**self._url.arguments, connection_class=Session, **options)
        stack.callback(session.terminate)
        return session

    async def _look_over(self) -> dict[str, str]:
        """Returns the URL's settings that the server knows. Leaves nothing behind in a session that may be shared."""
        async with AsyncExitStack() as stack:
            first = await self._connect(stack, statement_cache_size=0)
            if (process := await _process(first)) != first.get_server_pid():  # There is a pooler.
                second = await self._connect(stack, statement_cache_size=0)
                # It hands out either the session that was last given back, or each in turn.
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
    async with session.transaction():  # So that preparing and running it meet the same process.
        return int(await session.fetchval("SELECT pg_backend_pid()"))
