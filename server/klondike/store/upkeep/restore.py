"""Putting a backup in the place of a SQLite database, which may be missing or corrupt and is never opened."""

import shutil
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from klondike.errors import BadRequest
from klondike.store.databases.sqlite import sole_use
from klondike.store.upkeep.audit import Progress, Report
from klondike.store.upkeep.files import checked_copy, hand_over, refuse_old_wal, sync


class Outcome(NamedTuple):
    report: Report  # The result of checking the backup.
    restored: bool = False
    kept: Path | None = None  # Where the database that was replaced is now.


def restore(backup: Path, path: Path, progress: Progress, accept_faults: bool = False) -> Outcome:
    path = path.resolve()
    if path.exists() and path.samefile(backup):
        raise BadRequest(f"{backup} is the database itself. Name a backup of it.")
    refuse_old_wal(backup)
    path.parent.mkdir(parents=True, exist_ok=True)
    with sole_use(path), checked_copy(backup, Path(f"{path}.partial"), progress) as (copy, report):
        if report.corrupt or (report.faults and not accept_faults):
            return Outcome(report)
        kept = _keep(path)
        hand_over(path, copy, Path(f"{path}-lock"))
        for ending in "-journal", "-shm":
            Path(f"{path}{ending}").unlink(missing_ok=True)
        copy.replace(path)
        sync(path.parent)
        # The -wal goes last. After a crash here `refuse_old_wal` stops the server, so it never runs with moves missing.
        Path(f"{path}-wal").unlink(missing_ok=True)
        sync(path.parent)
        return Outcome(report, True, kept)


def _keep(path: Path) -> Path | None:
    """Copy the database under a new name, with the files that hold its latest commits."""
    kept = path.with_stem(f"{path.stem}.replaced-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}")
    endings = [ending for ending in ("", "-wal", "-journal") if Path(f"{path}{ending}").exists()]
    try:
        for ending in endings:
            (copy := Path(f"{kept}{ending}")).touch(0o600, exist_ok=False)
            sync(shutil.copyfile(f"{path}{ending}", copy))
    except OSError:  # If the disk is full, half a copy would keep it full.
        for ending in endings:
            Path(f"{kept}{ending}").unlink(missing_ok=True)
        raise
    sync(path.parent)
    return kept if "" in endings else None
