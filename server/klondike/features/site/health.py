"""How the site is doing. The page puts each problem into words."""

import asyncio
from importlib.metadata import version
from typing import Literal, TypeAlias

from msgspec import Struct

from klondike.features.site.backups import Backups
from klondike.runtime.context import Context
from klondike.solver import COMPILED
from klondike.store import damage
from klondike.store.queries import site
from klondike.store.upkeep.shelf import RESERVE, Reason

OLD_BACKUP_MS = 2 * 86_400_000

# The gravest come first.
Problem: TypeAlias = Literal[
    "corrupt", "not_saving", "disk_low", "damage", "no_room", "backup_failed", "no_recent_backup", "slow_solver"
]


class BackupView(Struct):
    name: str
    at: int
    bytes: int
    reason: Reason
    sound: bool  # False if its check found faults.


class HealthView(Struct):
    version: str
    database: Literal["sqlite", "postgresql"]
    bytes: int
    free_bytes: int | None  # On SQLite's disk.
    backed_up_at: int | None
    backs_up: bool  # Whether this node makes backups by itself.
    backing_up: bool
    backups: list[BackupView]  # The latest first.
    problems: list[Problem]
    backup_failure: str | None  # The cause, in the words of the server's log.


class Health:
    def __init__(self, context: Context, backups: Backups) -> None:
        self._context, self._store, self._backups = context, context.store, backups

    async def view(self) -> HealthView:
        store, shelf, running, failure = self._store, self._backups.shelf, self._backups.running, self._backups.failure
        backups = await self._backups.listed()
        free = await asyncio.to_thread(shelf.free_for_database) if shelf else None
        latest = backups[0].at if backups else await store.read(site.dumped_at)
        backs_up, kind = store.backs_up and shelf is not None, failure.kind if failure else None
        # A host who has switched backups off, or dumps PostgreSQL in some other way, is not nagged.
        expected_since = latest or (store.founded_at if backs_up else None) if store.backs_up else None
        is_old = expected_since is not None and expected_since < self._context.clock() - OLD_BACKUP_MS
        found: dict[Problem, bool] = {
            "corrupt": store.database.corrupt or kind == "corrupt",
            "not_saving": not store.database.corrupt and not await store.is_healthy(),
            "disk_low": free is not None and free < RESERVE,
            "damage": damage.was_met() or not all(each.sound for each in backups[:1]),
            "no_room": kind == "no_room",
            "backup_failed": kind == "backup_failed",
            "no_recent_backup": is_old and not (failure or running),
            "slow_solver": not COMPILED,
        }
        return HealthView(
            version=await asyncio.to_thread(version, "klondike-server"),
            database="sqlite" if shelf else "postgresql",
            bytes=await store.read(site.size),
            free_bytes=free,
            backed_up_at=latest,
            backs_up=backs_up,
            backing_up=running,
            backups=[BackupView(each.path.name, each.at, each.size, each.reason, each.sound) for each in backups],
            problems=[problem for problem, holds in found.items() if holds],
            backup_failure=failure.cause if failure else None,
        )
