"""Commands that list things, and have subcommands that change them."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime

import typer

from klondike.cli.databases import DatabaseOption


def group(summary: str, listing: Callable[..., None]) -> typer.Typer:
    """Makes a command that runs `listing` when it is given no subcommand."""
    app = typer.Typer(help=summary, rich_markup_mode=None)
    app.command("list")(listing)

    @app.callback(invoke_without_command=True)
    def by_default(context: typer.Context, database: DatabaseOption = None) -> None:
        if context.invoked_subcommand is None:
            listing(database=database)
        else:  # So that the option works on either side of the subcommand.
            context.default_map = {context.invoked_subcommand: {"database": database}}

    return app


def print_table(rows: Sequence[Sequence[str]]) -> None:
    from rich.cells import cell_len, set_cell_size  # A Japanese character fills two columns.

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(set_cell_size, row, widths)).rstrip())


def moment(ms: int) -> str:
    return f"{datetime.fromtimestamp(ms / 1000, UTC):%Y-%m-%dT%H:%MZ}"
