"""`klondike players`."""

import sys
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated, TypeAlias, TypeVar

import typer

from klondike.cli.databases import DatabaseOption, database_for, with_node
from klondike.cli.listing import group, print_table
from klondike.errors import BadRequest, NotFound

if TYPE_CHECKING:
    from klondike.features.accounts.moderators import Actor
    from klondike.features.moderation.discipline import Discipline
    from klondike.node import Node
    from klondike.store.queries.players import Profile

T = TypeVar("T")
Who: TypeAlias = Annotated[str, typer.Argument(metavar="PLAYER", help="A player's name or id.")]
Reason: TypeAlias = Annotated[str, typer.Option(help="Why. It goes in the log, and the player is told.")]


def list_players(
    search: Annotated[str, typer.Argument(help="Part of a name.")] = "",
    as_csv: Annotated[bool, typer.Option("--csv", help="For a spreadsheet.")] = False,
    database: DatabaseOption = None,
) -> None:
    """List players, the most recently seen first."""
    from klondike.names import Spelling
    from klondike.spreadsheets import Spreadsheet
    from klondike.store.queries import players

    header, rows, sought = ["id", "kind", "barred", "seen", "name", "removed"], [], Spelling.of(search)
    for each in with_node(database_for(database), lambda node: node.store.read(players.everyone)):
        if sought.is_part_of(Spelling.of(name := each.name or "")):
            seen = datetime.fromtimestamp(each.seen_at / 1000, UTC).date().isoformat()
            kind = "account" if each.account_name else "guest"
            rows.append([each.id, kind, "yes" if each.barred else "no", seen, name, "yes" if each.removed else "no"])
    if as_csv:
        sheet = Spreadsheet(header)
        sheet.add(rows)
        sys.stdout.buffer.write(sheet.text().encode())
    else:
        print_table([header, *rows])


app = group("List and look after players.", list_players)


@app.command()
def rename(player: Who, name: str, reason: Reason = "", database: DatabaseOption = None) -> None:
    """Give a player another name."""
    _, renamed = _act(player, reason, database, lambda discipline, by, found: discipline.rename(by, found, name))
    print(f"{renamed.id} is now {renamed.name}")


@app.command()
def reset_code(player: Who, reason: Reason = "", database: DatabaseOption = None) -> None:
    """Print a code with which an account chooses a new password, and sign it out everywhere."""
    profile, code = _act(player, reason, database, lambda discipline, by, found: discipline.reset_to_code(by, found))
    print(f"Give {profile.name} the code {code}")
    print('It works once, within 7 days: under "Sign in", press "Forgot your password?"')


@app.command()
def reset_password(player: Who, reason: Reason = "", database: DatabaseOption = None) -> None:
    """Print a new password for an account, and sign it out everywhere."""
    profile, password = _act(
        player, reason, database, lambda discipline, by, found: discipline.reset_password(by, found)
    )
    print(f"The new password of {profile.name} is {password}")


@app.command()
def bar(player: Who, reason: Reason = "", database: DatabaseOption = None) -> None:
    """Keep a player off the leaderboards, and from racing, duelling, entering and renaming. They can play alone."""
    profile, _ = _act(player, reason, database, lambda discipline, by, found: discipline.bar(by, found, True))
    print(f"{profile.name} is barred from the leaderboards and from competing.")


@app.command()
def unbar(player: Who, reason: Reason = "", database: DatabaseOption = None) -> None:
    """Let a player compete again, and back on the leaderboards with all their results."""
    profile, _ = _act(player, reason, database, lambda discipline, by, found: discipline.bar(by, found, False))
    print(f"{profile.name} is back on the leaderboards.")


@app.command()
def remove(player: Who, reason: Reason = "", database: DatabaseOption = None) -> None:
    """Shut a member out of a site served with --access invite. Their games and results stay."""
    profile, _ = _act(player, reason, database, lambda discipline, by, found: discipline.remove(by, found, True))
    print(f"{profile.name} is removed, and cannot enter while the site is closed.")


@app.command()
def readmit(player: Who, reason: Reason = "", database: DatabaseOption = None) -> None:
    """Let a removed member in again."""
    profile, _ = _act(player, reason, database, lambda discipline, by, found: discipline.remove(by, found, False))
    print(f"{profile.name} is a member again.")


@app.command()
def strike(
    game: Annotated[str, typer.Argument(help="The id in the link to its replay.")],
    attempt: Annotated[int, typer.Option(min=1, help="Each restart begins another.")] = 1,
    reason: Reason = "",
    database: DatabaseOption = None,
) -> None:
    """Take one result off the leaderboards, for good."""
    from klondike.features.accounts.moderators import Actor

    by = Actor.operator(reason)
    with_node(database_for(database), lambda node: node.moderation.discipline.strike(by, game, attempt))
    print(f"Attempt {attempt} of {game} is struck.")


def _act(
    player: str, reason: str, database: str | None, act: Callable[["Discipline", "Actor", str], Awaitable[T]]
) -> tuple["Profile", T]:
    from klondike.features.accounts.moderators import Actor

    async def work(node: "Node") -> tuple["Profile", T]:
        profile = await find_player(node, player)
        return profile, await act(node.moderation.discipline, Actor.operator(reason), profile.id)

    return with_node(database_for(database), work)


async def find_player(node: "Node", who: str) -> "Profile":
    """Finds a player by id, or else by a name whose spelling fits one player best."""
    from klondike.names import Spelling
    from klondike.runtime.ids import could_be_id
    from klondike.store.queries import players

    profile = (await node.store.read(players.now, [who])).get(who) if could_be_id(who) else None
    if profile and not profile.deleted:
        return profile
    match players.closest(Spelling.of(who), await node.store.read(players.everyone)):
        case []:
            raise NotFound(f"No player has the name or id {who!r}. `klondike players` lists them.")
        case [player]:
            return player
        case several:
            raise BadRequest(f"{len(several)} players are named {who!r}. Give an id: `klondike players` lists them.")
