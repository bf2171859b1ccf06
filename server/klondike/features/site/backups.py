"""The daily backup of a SQLite database, and handing a backup to the owner."""

import asyncio
import logging
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from cachetools import TTLCache
from msgspec import Struct

from klondike.errors import BadRequest, Damaged, NotFound, Refusal
from klondike.features.accounts import Accounts
from klondike.features.accounts.moderators import Actor, Note
from klondike.features.accounts.sessions import new_token
from klondike.runtime.context import Context
from klondike.runtime.feature import Download
from klondike.runtime.visitor import Visitor
from klondike.store.upkeep import online
from klondike.store.upkeep.shelf import Backup, NoRoom, Shelf

LOOK_SECONDS = 60  # How often a node looks whether a backup is due.
RETRY_MS = 3_600_000
QUIET_HOUR = 4  # In the site's time zone.
TICKET_SECONDS = 60

logger = logging.getLogger(__name__)


class Failure(NamedTuple):
    at: int
    kind: Literal["no_room", "corrupt", "backup_failed"]
    cause: str


class Ticket(Struct, tag="download"):
    path: str  # From the site's root.


class Backups:
    def __init__(self, context: Context, accounts: Accounts) -> None:
        self._context, self._store, self._accounts = context, context.store, accounts
        self.shelf = Shelf.of(context.store.database)  # None on PostgreSQL.
        self.running = False
        self.failure: Failure | None = None  # Why the latest attempt saved nothing.
        self._tickets: TTLCache[str, tuple[str, Backup]] = TTLCache(16, TICKET_SECONDS)

    def start(self) -> None:
        if self._store.backs_up:
            self._context.tasks.every(LOOK_SECONDS, self.make_if_due)

    async def listed(self) -> list[Backup]:
        return await asyncio.to_thread(self.shelf.backups) if self.shelf else []

    async def make_if_due(self) -> None:
        """A backup is due if none was made since the last quiet hour, so a site that is off at night gets one too."""
        now = self._context.clock()
        if not self.shelf or (self.failure and now < self.failure.at + RETRY_MS):
            return
        local = datetime.fromtimestamp(now / 1000, self._context.settings.time_zone) - timedelta(hours=QUIET_HOUR)
        due_at = local.replace(hour=QUIET_HOUR, minute=0, second=0, microsecond=0).timestamp() * 1000
        if not any(each.reason == "daily" and due_at <= each.at <= now for each in await self.listed()):
            self.begin()

    def begin(self) -> None:
        if not self.shelf:
            raise BadRequest("This site keeps its data in PostgreSQL, which has backups of its own.")
        if not self.running:
            self.running = True
            self._context.tasks.start(self._make(self.shelf))

    async def ticket(self, visitor: Visitor, by: Actor, name: str | None, password: str) -> Ticket:
        """A backup holds everyone's secrets. So its address works once, soon, and only while the owner is signed in."""
        await self._accounts.moderators.check_owner(visitor.player)
        await self._accounts.changes.confirmed(visitor, password)
        if not (backup := next((each for each in await self.listed() if name in (None, each.path.name)), None)):
            raise NotFound("There is no such backup.")

        async def do(note: Note) -> None:
            await self._store.database.commit(note("download_backup", detail=backup.path.name))

        await self._accounts.moderators.act(by, do)
        self._tickets[ticket := new_token()] = visitor.token_hash, backup
        return Ticket(f"/download/{ticket}")

    async def download(self, ticket: str) -> Download | None:
        if not (issued := self._tickets.pop(ticket, None)):
            return None
        token_hash, backup = issued
        holder = await self._accounts.sessions.holder(token_hash)
        return Download(f"klondike-{backup.path.name}", backup.path) if holder and holder.owns else None

    async def _make(self, shelf: Shelf) -> None:
        try:
            made = await online.back_up(shelf, self._context.clock())
        except (Refusal, OSError) as error:
            cause = str(getattr(error, "cause", None) or error)
            at = self._context.clock()
            self.failure = Failure(
                at,
                "no_room"
                if isinstance(error, NoRoom)
                else "corrupt"
                if isinstance(error, Damaged)
                else "backup_failed",
                cause,
            )
            logger.error("No backup was made: %s", cause)
        else:
            self.failure = None
            if made.sound:
                logger.info("Saved the backup %s", made.path)
            else:
                logger.error("Saved the backup %s, which has faults. Run `klondike check`.", made.path)
        finally:
            self.running = False
