"""The `klondike` command, a file for each of its commands. Each imports what is heavy only when it runs."""

import io
import sys
from typing import Annotated

import typer

from klondike.cli import (
    audit,
    autoplay,
    backup,
    bots,
    deal,
    export,
    import_game,
    invitations,
    moderators,
    play,
    players,
    serve,
    solve,
)
from klondike.errors import Refusal

app = typer.Typer(
    help="A free Klondike solitaire server.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(serve.serve)
app.command()(play.play)
app.command()(deal.deal)
app.command()(solve.solve)
app.command()(autoplay.autoplay)
app.command("import")(import_game.import_game)
app.command()(export.export)
app.add_typer(bots.app, name="bot")
app.add_typer(players.app, name="players")
app.add_typer(moderators.app, name="moderators")
app.command()(invitations.invite)
app.add_typer(invitations.app, name="invitations")
app.command()(audit.check)
app.command()(audit.rebuild)
app.command()(backup.backup)
app.command()(backup.restore)
app.command()(backup.copy)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"klondike {version('klondike-server')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None: ...


def main() -> None:
    """A user's mistake ends in one line on standard error."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # The output's encoding may lack the letters of a name.
    try:
        status = app(standalone_mode=False)
    except Refusal as refusal:
        cause = getattr(refusal, "cause", None)
        status = _complain(f"The database failed: {cause}." if cause else str(refusal), 1)
    except OSError as error:
        status = _complain(f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}.", 1)
    except UnicodeEncodeError as error:
        status = _complain(f"{error.object[:80]!a} cannot be written as {error.encoding}.", 1)
    except typer.Abort:
        status = 130
    except typer.TyperException as mistake:
        status = _complain(getattr(mistake, "format_message", mistake.__str__)(), 2)
    sys.exit(status)


def _complain(message: str, status: int) -> int:
    print(message if message.startswith("Usage:") else f"klondike: {' '.join(message.split())}", file=sys.stderr)
    return status
