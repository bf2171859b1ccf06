"""Everything that is saved: the log, what is derived from it, and the accounts. All SQL is in this package."""

import asyncio
import logging
import shlex
import time
from collections.abc import Callable
from typing import Any

from sqlalchemy import Connection, delete, false, select, update

from klondike.errors import Damaged, Unavailable
from klondike.store import streams as streams
from klondike.store.budget import Budget
from klondike.store.cache import Cache
from klondike.store.databases.base import PATIENCE, Conflict, Database, Outage
from klondike.store.databases.relay import Relay
from klondike.store.kinds import KINDS, S, State
from klondike.store.log import Log
from klondike.store.queries import site
from klondike.store.tables import events, instance, schema
from klondike.store.upkeep import migrate, shelf
from klondike.store.upkeep.shelf import Shelf

RECENT_FAILURE = 5.0  # Seconds. A failed commit counts for this long, since a full disk may still pass the probe.


class Store:
    def __init__(
        self, database: Database, relay: Relay, secret: bytes, founded_at: int, settings: dict[str, str]
    ) -> None:
        self.database, self.relay, self.secret, self.founded_at = database, relay, secret, founded_at
        self.settings = settings  # As they were when the store was opened.
        self.backs_up = True  # Whether a SQLite database is backed up unasked.
        self.read, self.write = database.read, database.write
        self.budget = Budget()
        self.caches: dict[type, Cache[Any]] = {
            state: Cache(database, kind, self.budget) for state, kind in KINDS.items()
        }
        self.on_commit: Callable[[State], None] = lambda state: None
        self.log = Log(database, self._committed, lambda state: state.id in self[type(state)].damaged)

    def __getitem__(self, state: type[S]) -> Cache[S]:
        """The streams of one kind, by the class of their state: `await store[Game].fresh(game_id)`."""
        return self.caches[state]

    @classmethod
    async def open(
        cls, database: Database, serving: bool = False, create: bool = True, backs_up: bool = True
    ) -> "Store":
        """Migrates if needed. A store that is `serving` gives up on slow statements, and listens to other nodes."""
        try:
            revision = await database.read(migrate.revision_of)
            if not (revision or create):
                raise migrate.not_ours(database.name)
            if revision != migrate.revisions()[-1]:
                if backs_up and (backups := Shelf.of(database)):
                    await database.write(shelf.back_up_and_migrate, backups)
                else:
                    await database.write(migrate.migrate)
            if not revision:
                logging.getLogger(__name__).info("The database %s is new, and holds no games yet.", database.name)
            secret, founded_at = await database.read(_founding)
            settings = await database.read(site.saved_settings)
        except BaseException as error:
            await database.close()
            if isinstance(error, Outage):
                raise Unavailable(f"Cannot use the database {database.name}: {error.cause}.") from None
            if isinstance(error, migrate.TooNew):
                raise migrate.TooNew(f"{error} {_way_back(database)}") from None
            raise
        store = cls(database, database.serve() if serving else Relay(), secret, founded_at, settings)
        store.backs_up = backs_up
        return store

    async def is_healthy(self) -> bool:
        """Whether a move would be saved now."""
        if self.database.corrupt:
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
        self[type(state)].advance(state)
        self.on_commit(state)


def _way_back(database: Database) -> str:
    if not ((backups := Shelf.of(database)) and (backup := backups.latest_usable())):
        return "To stay on this release, restore a backup from before the upgrade."
    command = shlex.join(["klondike", "restore", str(backup.path), "--database", database.name])
    return f"To stay on this release, and lose what was played since its last backup, run `{command}`."


def _founding(connection: Connection) -> tuple[bytes, int]:
    row = connection.execute(select(instance.c.secret, instance.c.founded_at)).first()
    if not row:
        raise Damaged("The table instance has lost its row. Restore a backup.")
    return row.secret, row.founded_at


def _probe(connection: Connection) -> None:
    connection.execute(delete(events).where(false()))  # This takes the same lock as an append.
    connection.execute(update(instance).values(probed_at=time.time_ns() // 10**6))
    if connection.dialect.name == "sqlite":  # Read a page or two of each table, to notice a corrupt file.
        for table in schema.tables.values():
            connection.execute(select(table).limit(1)).all()
