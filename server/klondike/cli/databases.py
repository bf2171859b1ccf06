"""The `--database` option, which most commands share."""

import logging
import shlex
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, TypeAlias, TypeVar

import typer

from klondike.errors import BadRequest, NotFound

if TYPE_CHECKING:
    from klondike.node import Node
    from klondike.store.databases.base import Database

T = TypeVar("T")

DatabaseOption: TypeAlias = Annotated[
    str | None,
    typer.Option(
        envvar="KLONDIKE_DATABASE",
        metavar="FILE|URL",
        help="A SQLite file, or postgresql://HOST/NAME. By default, a file in your data folder.",
    ),
]


def database_named(given: str | None, serving: bool = False) -> "Database":
    """The database that the option names, or the default one. This does not check that its file exists."""
    import platformdirs

    from klondike.store.databases import database_at
    from klondike.store.databases.base import PATIENCE

    default = platformdirs.user_data_path("klondike", appauthor=False) / "klondike.db"
    return database_at(given or str(default), PATIENCE if serving else 60)


def database_for(given: str | None, create: bool = False, serving: bool = False) -> "Database":
    """For most commands, a SQLite file that is missing is a typing mistake."""
    from klondike.store.databases.sqlite import Sqlite
    from klondike.store.upkeep.files import refuse_old_wal
    from klondike.store.upkeep.shelf import Shelf

    if not isinstance(database := database_named(given, serving), Sqlite):
        return database
    if database.path.is_dir():
        raise BadRequest(f"{database.path} is a folder. Name a file in it, such as {database.path / 'klondike.db'}.")
    refuse_old_wal(database.path)
    if not (database.path.exists() and database.path.stat().st_size) and (shelf := Shelf(database)).backups():
        # A new site in its place would look like a working one, and its backups would push the real ones out.
        raise NotFound(
            f"The database {database.path} is missing or empty, but it has backups. "
            f"`klondike restore --database {shlex.quote(str(database.path))}` puts the latest back. "
            f"To start a new site instead, move {shelf.folder} away."
        )
    if not database.path.exists():
        if not create:
            raise NotFound(f"There is no database at {database.path}.")
        try:
            database.path.parent.mkdir(parents=True, exist_ok=True)
            database.path.touch(0o600)
        except OSError as error:
            raise BadRequest(f"Cannot create the database {database.path}: {error.strerror}.") from None
    elif create and not database.path.stat().st_size:
        advice = "If it should hold games, stop and restore a backup."
        logging.getLogger(__name__).warning(
            "The file %s was empty, and becomes a new database. %s", database.path, advice
        )
    return database


def with_node(database: "Database", work: Callable[["Node"], Awaitable[T]], create: bool = False) -> T:
    """Run one piece of work through the same features as a server's."""
    import asyncio

    from klondike.node import Node
    from klondike.runtime.context import Context
    from klondike.runtime.limits import Limits
    from klondike.store import Store

    async def run() -> T:
        node = Node(Context(await Store.open(database, create=create), Limits.lifted()))
        try:
            return await work(node)
        finally:
            await node.stop()

    return asyncio.run(run())


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int], None]]:
    """Shows a progress bar on standard error, if that is a terminal."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
