"""`klondike play`: a game in the terminal."""

from typing import Annotated

import typer

from klondike.cli.batches import Draw, rules_of

Url = Annotated[str, typer.Option(envvar="KLONDIKE_URL", help="The site's address.")]
LOCAL = "http://127.0.0.1:8000"


def play(
    deal: Annotated[
        str | None, typer.Argument(help="A deal's number or id, or `daily`. By default your last game.")
    ] = None,
    url: Url = LOCAL,
    name: Annotated[
        str | None, typer.Option(help="Sign in to this account, to have the same games as the page.")
    ] = None,
    invite: Annotated[str | None, typer.Option(help="An invitation's link or code, for a closed site.")] = None,
    draw: Draw = 1,
) -> None:
    """Play on a server from the terminal. Your place is kept for the next time."""
    from klondike.cli.terminal import run

    password = typer.prompt("Password", hide_input=True) if name else None
    run(url, name, password, invite and invite.rstrip("/").rpartition("/")[2], deal, rules_of(draw, None))
