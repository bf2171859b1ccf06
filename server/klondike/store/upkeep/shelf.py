"""The folder beside a SQLite database that holds its automatic backups. A file's name says all that is known of it."""

import logging
import re
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import Connection

from klondike.errors import Damaged, Unavailable
from klondike.store.databases.base import Database, translated
from klondike.store.databases.sqlite import Sqlite
from klondike.store.upkeep import files, migrate

DAYS_KEPT = 7  # The latest daily backup of each of this many days.
UPGRADE_MS = 30 * 86_400_000  # How long the backup from before an upgrade is kept.
RESERVE = 200 * 2**20  # Backups leave this many bytes free, or as many as the database has if that is more.

Reason: TypeAlias = Literal["daily", "upgrade"]

_TIME = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(r"(\d{4}-\d\d-\d\d-\d{6})-(daily|upgrade)-(\d{4})(-faults)?\.db")

logger = logging.getLogger(__name__)


class NoRoom(Unavailable): ...


class Backup(NamedTuple):
    at: int
    path: Path
    size: int
    reason: Reason
    revision: str
    sound: bool


class Shelf:
    def __init__(self, database: Sqlite) -> None:
        self.database, self._source = database, database.path.resolve()
        self.folder = self._source.with_name(f"{self._source.name.removesuffix('.db')}-backups")

    @classmethod
    def of(cls, database: Database) -> "Shelf | None":
        return cls(database) if isinstance(database, Sqlite) else None

    def backups(self) -> list[Backup]:
        """The latest first. Other files in the folder are not ours, and are left alone."""
        found = []
        for path in self.folder.glob("*.db"):
            if named := _NAME.fullmatch(path.name):
                with suppress(FileNotFoundError, ValueError):  # It was removed just now, or its date is impossible.
                    at = round(datetime.strptime(named[1], _TIME).replace(tzinfo=UTC).timestamp() * 1000)
                    reason: Reason = "daily" if named[2] == "daily" else "upgrade"
                    found.append(Backup(at, path, path.stat().st_size, reason, named[3], not named[4]))
        return sorted(found, reverse=True)

    def latest_usable(self) -> Backup | None:
        """The latest backup that this release can open, and in which no fault was found."""
        return next((each for each in self.backups() if each.sound and each.revision in migrate.revisions()), None)

    def free_for_database(self) -> int:
        return shutil.disk_usage(self._source.parent).free

    @property
    def partial(self) -> Path:
        """Where a copy is until it has been checked."""
        return self.folder / "unfinished"

    def copy(self, between_steps: Callable[[], None] = lambda: None) -> None:
        """Copies the database to `partial`. The caller must have it open, and removes the copy if this fails."""

        def step() -> None:
            if self._free() < RESERVE // 2:
                raise NoRoom(f"The disk of {self.folder} filled up while the backup was being made.")
            between_steps()

        self.folder.mkdir(0o700, exist_ok=True)
        self.partial.unlink(missing_ok=True)
        self._make_room()
        self.partial.touch(0o600)
        files.hand_over(self._source, self.folder, self.partial)
        with translated(sqlite3.Error):
            files.copy_in_steps(files.uri_of(self._source, "mode=ro"), self.partial, step)

    def keep(self, at: int, reason: Reason, revision: str, sound: bool) -> Backup:
        """Gives the checked copy its name, and removes the backups that it makes needless."""
        name = f"{datetime.fromtimestamp(at // 1000, UTC):{_TIME}}-{reason}-{revision}{'' if sound else '-faults'}.db"
        path = self.partial.replace(self.folder / name)
        files.sync(self.folder)
        made = Backup(at, path, path.stat().st_size, reason, revision, sound)
        # The new one counts as the latest, even if the clock has been put back.
        for each in surplus([made, *(each for each in self.backups() if each.path != path)], at):
            each.path.unlink()
        return made

    def _free(self) -> int:
        return shutil.disk_usage(self.folder).free

    def _make_room(self) -> None:
        """Older backups give way, the oldest first, but only if that is enough. The latest sound one never does."""
        size = sum(each.stat().st_size for each in (self._source, Path(f"{self._source}-wal")) if each.exists())
        needed, backups = size + max(size, RESERVE), self.backups()
        last_sound = next((each for each in backups if each.sound), None)
        spare = [each for each in backups if each is not last_sound]
        if (lacking := needed - self._free()) > sum(each.size for each in spare):
            raise NoRoom(f"The disk of {self.folder} needs {lacking / 1e6:,.0f} MB more room for a backup.")
        while lacking > 0:
            oldest = spare.pop()
            oldest.path.unlink()
            lacking -= oldest.size


def surplus(backups: list[Backup], now: int) -> list[Backup]:
    """Those that need not be kept. `backups` has the latest first. The latest sound one is kept, however old it is."""
    last_of_day: dict[tuple[int, Reason, str], Backup] = {}
    for each in backups:
        last_of_day.setdefault((each.at // 86_400_000, each.reason, each.revision), each)
    kept = [each for each in last_of_day.values() if each.reason == "daily"][:DAYS_KEPT]
    kept += [each for each in last_of_day.values() if each.reason == "upgrade" and each.at > now - UPGRADE_MS]
    kept += [each for each in backups if each.sound][:1]
    return [each for each in backups if each not in kept]


def back_up_and_migrate(connection: Connection, shelf: Shelf) -> None:
    """Run inside a write, so that nothing can change between the backup and the migration.

    Only the copy's pages are checked here. This release cannot replay its logs until they have been migrated.
    """
    if (revision := migrate.revision_of(connection)) not in (None, migrate.revisions()[-1]):
        assert revision
        with _needed_for_upgrade(shelf):
            shelf.copy()
            if (report := files.check_pages(shelf.partial)).corrupt:
                raise Damaged(f"{report.faults[0]} It is left as it was. Restore a backup.")
            made = shelf.keep(time.time_ns() // 10**6, "upgrade", revision, sound=True)
        logger.info("Before upgrading the database, saved it as %s", made.path)
    migrate.migrate(connection)


@contextmanager
def _needed_for_upgrade(shelf: Shelf) -> Iterator[None]:
    try:
        yield
    except (Unavailable, OSError) as error:
        cause = str(getattr(error, "cause", None) or error).rstrip(".")
        raise Unavailable(
            f"The database is not upgraded, because it could not be backed up first: {cause}. "
            "Mend that, or take a backup elsewhere and serve with --backups off."
        ) from None
    finally:
        with suppress(OSError):
            shelf.partial.unlink()
