"""Everything that is saved: the log, what is derived from it, and the accounts. All SQL is in this package."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Any

from sqlalchemy import Connection, delete, false, select, update

from klondike.errors import Damaged, Unavailable
from klondike.game.deal_history import DealHistory
from klondike.game.duellist import Duellist
from klondike.game.entrant import Entrant
from klondike.game.race import Race
from klondike.game.state import Game
from klondike.game.tournament import Tournament
from klondike.store.cache import Cache
from klondike.store.damage import DealHistories, ReportingCache, VersionedCache
from klondike.store.databases.base import PATIENCE, Conflict, Database, Outage
from klondike.store.databases.sqlite import Sqlite
from klondike.store.log import Log
from klondike.store.relay import PostgresRelay, Relay
from klondike.store.kinds import DUELLISTS, ENTRANTS, GAMES, RACES, TOURNAMENTS, State
from klondike.store.tables import entrants, events, games, instance, ratings, schema, tournaments
from klondike.store.upkeep import migrate

RECENT_FAILURE = 5.0  # Seconds. A full disk can refuse moves and still take the probe's tiny write.


class Store:
    def __init__(self, database: Database, relay: Relay, secret: bytes, founded_at: int) -> None:
        self.database, self.relay, self.secret, self.founded_at = database, relay, secret, founded_at
        self.read, self.write = database.read, database.write
        self.games = VersionedCache(database, GAMES, games.c.id)
        self.histories = DealHistories(database)
        self.races = ReportingCache(database, RACES)
        self.duellists = VersionedCache(database, DUELLISTS, ratings.c.player)
        self.tournaments = VersionedCache(database, TOURNAMENTS, tournaments.c.id)
        self.entrants = VersionedCache(database, ENTRANTS, entrants.c.id)
        self.caches: dict[type, Cache[Any]] = {
            Game: self.games,
            DealHistory: self.histories,
            Race: self.races,
            Duellist: self.duellists,
            Tournament: self.tournaments,
            Entrant: self.entrants,
        }
        self.on_commit: Callable[[State], None] = lambda state: None
        self.log = Log(database, self._committed, self.histories.damaged)

    @classmethod
    async def open(cls, database: Database, serving: bool = False, create: bool = True) -> "Store":
        """Migrates if need be. A store that is `serving` gives up on a slow statement, and hears other nodes."""
        try:
            revision = await database.read(migrate.revision_of)
            if not (revision or create):
                raise migrate.not_ours(database.name)
            if revision != migrate.revisions()[-1]:
                await database.write(migrate.migrate)
            if not revision:
                logging.getLogger(__name__).info("The database %s is new, and holds no games yet.", database.name)
            secret, founded_at = await database.read(_founding)
        except BaseException as error:
            await database.close()
            if isinstance(error, Outage):
                raise Unavailable(f"Cannot use the database {database.name}: {error.cause}.") from None
            raise
        relay = Relay()
        if serving and isinstance(database, Sqlite):
            database.serving = True
        elif serving:
            from klondike.store.databases.postgres import Postgres

            if isinstance(database, Postgres):
                database.statement_seconds = 3 * PATIENCE
                relay = PostgresRelay(database)
        return cls(database, relay, secret, founded_at)

    async def is_healthy(self) -> bool:
        """Whether a move would be saved now."""
        if isinstance(self.database, Sqlite) and self.database.corrupt:
            return False
        if self.log.failed_at and time.monotonic() - self.log.failed_at < RECENT_FAILURE:
            return False
        try:
            await asyncio.wait_for(self.write(_probe), PATIENCE)
        except (Outage, Conflict, TimeoutError):
            return False
        return True

    async def close(self) -> None:
        await self.log.drain()
        await self.database.close()

    def _committed(self, state: State) -> None:
        self.caches[type(state)].advance(state)
        self.on_commit(state)


def _founding(connection: Connection) -> tuple[bytes, int]:
    row = connection.execute(select(instance.c.secret, instance.c.founded_at)).first()
    if not row:
        raise Damaged("The table instance has lost its row. Restore a backup.")
    return row.secret, row.founded_at


def _probe(connection: Connection) -> None:
    connection.execute(delete(events).where(false()))  # It needs the lock that an append does.
    connection.execute(update(instance).values(probed_at=time.time_ns() // 10**6))
    if connection.dialect.name == "sqlite":  # A page or two of each table. The players' own queries meet the rest.
        for table in schema.tables.values():
            connection.execute(select(table).limit(1)).all()
