"""`klondike invite` and `klondike invitations`."""

import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

import typer

from klondike.cli.databases import DatabaseOption, database_for, with_node
from klondike.cli.listing import group, moment, print_table
from klondike.cli.site import GuessAddressOption, PublicUrlOption, Switch, checked_line, checked_public_url, print_qr
from klondike.errors import BadRequest

if TYPE_CHECKING:
    from klondike.features.moderation.invitations import Invitation
    from klondike.node import Node


def invite(
    uses: Annotated[int | None, typer.Option(min=1, max=10**6, help="How many it lets in. By default, any.")] = None,
    days: Annotated[str | None, typer.Option(metavar="N|never", help="How long it lasts. By default, 7.")] = None,
    label: Annotated[str, typer.Option(help="Whom it is for. Only moderators see this.")] = "",
    public_url: PublicUrlOption = None,
    guess_address: GuessAddressOption = Switch.on,
    database: DatabaseOption = None,
) -> None:
    """Print a link that lets people into a site served with --access invite."""
    from klondike.features.accounts.moderators import Actor
    from klondike.features.moderation.invitations import LONGEST_LABEL
    from klondike.store.queries import invitations

    lasting = _days(days)
    given, label = checked_public_url(public_url), checked_line("--label", label, LONGEST_LABEL)

    async def work(node: "Node") -> str:
        site = given or await node.store.read(invitations.site_url)
        if not site and guess_address is Switch.off:
            raise BadRequest(
                "At which address do players reach this site? Give it as --public-url, or set KLONDIKE_PUBLIC_URL."
            )
        made = await node.moderation.invitations.make(Actor.operator(), label, uses, lasting)
        return f"{site or 'http://127.0.0.1:8000'}/join/{made.code}"

    print(link := with_node(database_for(database), work))
    if urlsplit(link).hostname in ("127.0.0.1", "localhost", "::1"):
        print("This link is for this machine. Serve with --host or --public-url for others.", file=sys.stderr)
    else:
        print_qr(link)


def _days(typed: str | None) -> float | None:
    """None is for an invitation that never expires."""
    from klondike.features.moderation.invitations import LONGEST_DAYS, SHORTEST_DAYS, USUAL_DAYS

    if typed is None:
        return USUAL_DAYS
    if typed.lower() == "never":
        return None
    with suppress(ValueError):
        if SHORTEST_DAYS <= float(typed) <= LONGEST_DAYS:
            return float(typed)
    raise BadRequest(f"--days is a number from {SHORTEST_DAYS} to {LONGEST_DAYS}, or the word never.")


def list_invitations(database: DatabaseOption = None) -> None:
    """List invitations, first those that still work."""
    found = with_node(database_for(database), lambda node: node.moderation.invitations.listed(None))
    print_table([["code", "state", "used", "expires", "by", "label"], *map(_row, found)])


def _row(each: "Invitation") -> list[str]:
    used = f"{each.used}" if each.uses is None else f"{each.used}/{each.uses}"
    expires = "never" if each.expires_at is None else moment(each.expires_at)
    maker = (each.maker.name or each.maker.id) if each.maker else "(operator)"
    return [each.code, each.state, used, expires, maker, each.label]


app = group("List and revoke invitations.", list_invitations)


@app.command()
def revoke(code: Annotated[str, typer.Argument(help="Or the whole link.")], database: DatabaseOption = None) -> None:
    """Stop an invitation from letting anyone else in."""
    from klondike.features.accounts.moderators import Actor

    by, code = Actor.operator(), code.strip().rstrip("/").rpartition("/")[2]
    found = with_node(database_for(database), lambda node: node.moderation.invitations.revoke(by, code))
    print(f"{code} is revoked. It let in {found.used}, who can stay.")
