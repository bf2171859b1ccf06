"""Checking and backing up a SQLite file, which is only read: it may be read-only, or in a folder that is."""

import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, NullPool, create_engine

from klondike.errors import Damaged, Unavailable
from klondike.store.databases.base import translated
from klondike.store.databases.sqlite import DURABLE, connect
from klondike.store.upkeep import audit, migrate
from klondike.store.upkeep.audit import Progress, Report

PATIENCE = 60
STEP_PAGES = 512

_JOURNAL_MODE = slice(18, 20)  # These bytes of the header are _WITHOUT_WAL in a backup, never in a live database.
_WITHOUT_WAL = b"\x01\x01"


def refuse_old_wal(path: Path) -> None:
    """SQLite would lay the `-wal` of a replaced database over the backup, which undoes the restore or corrupts it."""
    wal = Path(f"{path.resolve()}-wal")
    if wal.exists() and path.exists():
        with path.open("rb") as file:
            if file.read(_JOURNAL_MODE.stop)[_JOURNAL_MODE] == _WITHOUT_WAL:
                raise Damaged(
                    f"{path} is a backup, but {wal} is left from the database that it replaced. "
                    "Put the backup in place with `klondike restore FILE`, or move the -wal away."
                )


def check(path: Path, progress: Progress) -> Report:
    with translated(sqlite3.Error), _for_reading(path) as uri:
        return _check(uri, str(path), progress)


def check_pages(copy: Path) -> Report:
    with translated(sqlite3.Error), _transaction(uri_of(copy, "mode=ro")) as connection:
        return audit.check_pages(connection)


def back_up(path: Path, destination: Path, progress: Progress) -> Report:
    """The copy appears under its name only when it is whole and checked, and not at all if it is corrupt.

    One with other faults is kept: a single damaged game must not leave all the others without a backup.
    """
    with checked_copy(path, Path(f"{destination}.partial"), progress) as (copy, report):
        if not report.corrupt:
            copy.replace(destination)
        return report


@contextmanager
def checked_copy(path: Path, copy: Path, progress: Progress) -> Iterator[tuple[Path, Report]]:
    """The copy is one file, synced to the disk. It is removed afterwards, unless it has been moved."""
    try:
        with translated(sqlite3.Error):
            copy.unlink(missing_ok=True)
            copy.touch(0o600)
            with _for_reading(path) as uri:
                copy_in_steps(uri, copy)
            report = _check(uri_of(copy, "mode=ro"), str(path), progress)
        yield copy, report
    finally:
        if copy.exists():
            copy.unlink()


def _check(uri: str, name: str, progress: Progress) -> Report:
    with _transaction(uri) as connection:
        if not (revision := migrate.revision_of(connection)):
            raise migrate.not_ours(name)
        if revision == migrate.revisions()[-1]:
            return audit.check(connection, progress)
        if (report := audit.check_pages(connection)).corrupt:
            return report
    with TemporaryDirectory() as folder:
        copy_in_steps(uri, copy := Path(folder, "migrated.db"))
        with _transaction(uri_of(copy)) as connection:
            migrate.migrate(connection)
            return audit.check(connection, progress)


@contextmanager
def _for_reading(path: Path) -> Iterator[str]:
    """A URI that leaves no file behind. Even to read, SQLite would make a WAL file's `-wal` and `-shm`."""
    path = path.resolve()
    path.open("rb").close()  # If this fails it names the cause, which SQLite's error would not.
    beside = {end: file for end in ("-wal", "-shm", "-journal") if (file := Path(f"{path}{end}")).exists()}
    if "-wal" in beside and "-shm" in beside:  # A server has it open, or was killed.
        yield uri_of(path, "mode=ro")
        return
    written = path.stat().st_mtime_ns
    try:
        if "-wal" in beside or "-journal" in beside:  # They hold part of the data, and `immutable` would ignore them.
            with TemporaryDirectory() as folder:
                for file in (path, *beside.values()):
                    shutil.copyfile(file, Path(folder, file.name))
                yield uri_of(Path(folder, path.name))
        else:
            yield uri_of(path, "immutable=1")
    finally:
        if path.stat().st_mtime_ns != written:  # Nothing was locked, so a server may have started meanwhile.
            raise Unavailable(f"{path} changed while it was being read. Try again.")


def uri_of(path: Path, options: str = "") -> str:
    return f"{path.resolve().as_uri()}?{options}"


def copy_in_steps(uri: str, destination: Path, between_steps: Callable[[], None] = lambda: None) -> None:
    """Syncs after each step. One sync of the whole copy would keep the disk, and so a server's commits, waiting."""

    def step(status: int, remaining: int, total: int) -> None:
        sync(destination)
        between_steps()

    with closing(connect(uri, PATIENCE)) as source, closing(connect(destination, PATIENCE)) as copy:
        copy.executescript(f"{DURABLE}; PRAGMA journal_mode=OFF")
        # Without a transaction around it, the copy would begin again after each commit to the source.
        source.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
        source.backup(copy, pages=STEP_PAGES, progress=step)
        copy.execute("PRAGMA journal_mode=DELETE")  # One file, which needs no other beside it.


@contextmanager
def _transaction(uri: str) -> Iterator[Connection]:
    """A snapshot of the file. Nothing is committed."""
    with create_engine("sqlite://", creator=lambda: connect(uri, PATIENCE), poolclass=NullPool).connect() as connection:
        connection.exec_driver_sql("BEGIN")
        yield connection


def hand_over(path: Path, *files: Path) -> None:
    """When root makes these files, the server's own user must still be able to open them."""
    owner = (path if path.exists() else path.parent).stat()
    with suppress(PermissionError):
        for file in files:
            os.chown(file, owner.st_uid, owner.st_gid)


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
