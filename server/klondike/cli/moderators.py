"""`klondike moderators`."""

from typing import TYPE_CHECKING, Annotated

import typer

from klondike.cli.databases import DatabaseOption, database_for, with_node
from klondike.cli.listing import group, moment, print_table
from klondike.cli.players import Who, find_player

if TYPE_CHECKING:
    from klondike.features.accounts.names import Named
    from klondike.node import Node


def list_moderators(database: DatabaseOption = None) -> None:
    """List the moderators."""
    from klondike.store.queries import moderation

    found = with_node(database_for(database), lambda node: node.store.read(moderation.moderators))
    print_table([["id", "name"], *([each.id, each.name or ""] for each in found)])


app = group("Name moderators, and read what they have done.", list_moderators)


@app.command()
def add(player: Who, database: DatabaseOption = None) -> None:
    """Make an account a moderator."""
    _appoint(player, True, database)


@app.command()
def remove(player: Who, database: DatabaseOption = None) -> None:
    """Make a moderator an ordinary player again."""
    _appoint(player, False, database)


@app.command()
def owner(player: Who, database: DatabaseOption = None) -> None:
    """Make an account the site's owner. The former owner stays a moderator."""
    from klondike.features.accounts.moderators import Actor

    async def work(node: "Node") -> None:
        heir = await find_player(node, player)
        await node.site.ownership.hand_over(Actor.operator(), heir.id)
        print(f"{heir.name} owns the site.")

    with_node(database_for(database), work)


def _appoint(player: str, moderator: bool, database: str | None) -> None:
    async def work(node: "Node") -> None:
        profile = await node.moderation.discipline.appoint((await find_player(node, player)).id, moderator)
        print(f"{profile.name} is {'a' if moderator else 'not a'} moderator.")

    with_node(database_for(database), work)


@app.command()
def log(
    last: Annotated[int, typer.Option(min=1, max=10**6, help="How many acts to show.")] = 100,
    database: DatabaseOption = None,
) -> None:
    """Show what moderators and these commands have done, the latest first."""
    rows = [["when", "by", "act", "player", "target", "detail", "reason"]]
    for each in with_node(database_for(database), lambda node: node.moderation.listings.log(None, last)).acts:
        by = _name(each.moderator) or "(operator)"
        rows.append([moment(each.at), by, each.act, _name(each.player), each.target or "", each.detail, each.reason])
    print_table(rows)


def _name(player: "Named | None") -> str:
    return (player.name or player.id) if player else ""
