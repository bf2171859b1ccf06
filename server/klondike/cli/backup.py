"""`klondike backup`, `klondike restore` and `klondike copy`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from klondike.cli.audit import conclude
from klondike.cli.databases import DatabaseOption, database_for, database_named, progress_bar, with_node
from klondike.errors import BadRequest, NotFound

if TYPE_CHECKING:
    from klondike.node import Node


def backup(file: Annotated[Path, typer.Argument(help="A new file.")], database: DatabaseOption = None) -> None:
    """Take a consistent copy of a SQLite database, and check it. A server may be running."""
    from klondike.store.databases.sqlite import Sqlite
    from klondike.store.upkeep.files import back_up

    if not isinstance(source := database_for(database), Sqlite):
        raise BadRequest("This backs up SQLite. For PostgreSQL, use pg_dump.")
    if file.exists():
        raise BadRequest(f"{file} exists already. A backup never overwrites.")
    if not file.parent.is_dir():
        raise BadRequest(f"There is no folder {file.parent}.")
    with progress_bar("Checking") as progress:
        report = back_up(source.path, file, progress)
    saved = f"Saved {file}. `klondike restore` puts it back."
    flawed = "No backup was saved." if report.corrupt else f"{file} was saved with these faults in it."
    conclude(report, saved, f"{flawed} Keep your older backups.")


def restore(
    file: Annotated[Path | None, typer.Argument(help="A backup. By default, the latest automatic one.")] = None,
    accept_faults: Annotated[bool, typer.Option("--accept-faults", help="Even if some games are damaged.")] = False,
    database: DatabaseOption = None,
) -> None:
    """Check a backup and put it in a SQLite database's place, keeping what it replaces. Stop the server first."""
    from klondike.store.databases.base import Outage
    from klondike.store.databases.sqlite import Sqlite
    from klondike.store.upkeep.restore import restore as put_in_place
    from klondike.store.upkeep.shelf import Shelf

    if not isinstance(target := database_named(database), Sqlite):
        raise BadRequest("This restores SQLite. For PostgreSQL, use pg_restore.")
    if file is None:
        if not (latest := (shelf := Shelf(target)).latest_usable()):
            raise NotFound(f"There is no backup in {shelf.folder} that is sound and fits this release. Name a file.")
        file = latest.path
    if not file.is_file():
        raise NotFound(f"There is no backup at {file}.")
    try:
        with progress_bar("Checking") as progress:
            report, restored, kept = put_in_place(file, target.path, progress, accept_faults)
    except Outage as failure:
        raise BadRequest(f"Cannot restore {file}: {failure.cause}.") from None
    if not restored:
        advice = "Try an older backup." if report.corrupt else "With --accept-faults, it is restored as it is."
        conclude(report, "", f"Nothing was restored. {advice}")
    print(f"Restored {file} to {target.path}.")
    if report.faults:
        print(f"Faults: {len(report.faults):,}. `klondike check` lists them.")
    if kept:
        print(f"The database that it replaced is kept as {kept}")


def copy(
    target: Annotated[str, typer.Argument(metavar="URL", help="An empty PostgreSQL database.")],
    database: DatabaseOption = None,
) -> None:
    """Copy everything from SQLite to PostgreSQL. Stop the server first, or its later moves stay behind."""
    from klondike.store import Store
    from klondike.store.databases.sqlite import Sqlite
    from klondike.store.upkeep.copy import copy as copy_rows

    source = database_for(database)
    if not isinstance(source, Sqlite) or isinstance(database_named(target), Sqlite):
        raise BadRequest("A copy goes from a SQLite --database to a postgresql:// URL.")

    async def work(node: "Node") -> None:
        destination = await Store.open(database_for(target))
        try:
            with progress_bar("Copying") as progress:
                rows = await copy_rows(source, destination.database, progress)
            print(f"Copied {rows:,} rows to {destination.database.name}.")
        finally:
            await destination.close()

    with_node(source, work)
