"""The relay between the nodes that share a PostgreSQL database, by NOTIFY."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable
from typing import Any

from klondike.store.databases.base import Outage
from klondike.store.databases.postgres_sessions import FAILURES, Session
from klondike.store.databases.relay import Relay

CHANNEL = "klondike"
MISSED = "*"  # A node sends this topic to say that it has left some changes unannounced.
TOPICS_PER_NOTICE = 100  # A notice holds under 8,000 bytes.
PAUSE = 0.005  # NOTIFY takes a lock on the whole cluster, so topics gather for this long between notices.
QUIET = 5.0

logger = logging.getLogger(__name__)


class PostgresRelay(Relay):
    def __init__(self, connect: Callable[[], Awaitable[Session]]) -> None:
        super().__init__()
        self._connect = connect
        self._topics: dict[str, None] = {}
        self._news = asyncio.Event()
        self._listening = False
        self._heard_at = -math.inf

    def has_company(self) -> bool:
        """Every node sends a notice each QUIET seconds. A node that hears none is alone, and need not send topics."""
        return time.monotonic() - self._heard_at < 4 * QUIET

    def send(self, topic: str) -> None:
        if self._listening and self.has_company():
            self._topics[topic] = None
            self._news.set()

    async def run(self) -> None:
        while True:
            try:
                connection = await self._connect()
                try:
                    await self._serve(connection)
                finally:
                    connection.terminate()
            except (OSError, Outage, *FAILURES):
                if self._listening:
                    logger.warning("Lost touch with the other nodes; reconnecting.")
            self._listening = False
            await asyncio.sleep(0.5)

    async def _serve(self, connection: Any) -> None:
        connection.add_termination_listener(lambda _: self._news.set())
        await asyncio.wait_for(connection.add_listener(CHANNEL, self._hear), QUIET)
        self._listening = True
        self.on_gap()
        self._topics[MISSED] = None
        while True:
            topics, self._topics = list(self._topics), {}
            self._news.clear()
            # An empty notice still shows that the connection and this node are alive.
            for start in range(0, len(topics) or 1, TOPICS_PER_NOTICE):
                notice = " ".join([self.node, *topics[start : start + TOPICS_PER_NOTICE]])
                await connection.execute("SELECT pg_notify($1, $2)", CHANNEL, notice, timeout=QUIET)
            await asyncio.sleep(PAUSE)
            alarm = asyncio.get_running_loop().call_later(QUIET, self._news.set)
            await self._news.wait()
            alarm.cancel()

    def _hear(self, connection: object, process: int, channel: str, notice: str) -> None:
        node, _, topics = notice.partition(" ")
        if node == self.node:
            return
        was_alone, self._heard_at = not self.has_company(), time.monotonic()
        if was_alone:
            self.send(MISSED)
        for topic in topics.split():
            if topic == MISSED:
                self.on_gap()
            else:
                self.on_topic(topic)
