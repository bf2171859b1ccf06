"""`klondike bot`: making a bot account on any server, and looking after its tokens."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated

import typer

from klondike.cli.listing import moment, print_table
from klondike.cli.play import LOCAL, Url

if TYPE_CHECKING:
    from klondike.online.client import Client

app = typer.Typer(help="Make a bot account, and look after its tokens.", no_args_is_help=True, rich_markup_mode=None)

Name = Annotated[str, typer.Argument(help="The bot's name.")]
Password = Annotated[
    str, typer.Option(prompt=True, hide_input=True, envvar="KLONDIKE_PASSWORD", help="Asked for if left out.")
]


@app.command()
def create(
    name: Name,
    password: Password,
    url: Url = LOCAL,
    invite: Annotated[str | None, typer.Option(help="An invitation's code, for a closed site.")] = None,
) -> None:
    """Make a bot account, and print a token for it."""

    async def work(client: "Client") -> None:
        await client.ask("register", name=name, password=password)
        await client.ask("become_bot", password=password)
        print((await client.ask("bot_token", password=password)).token)

    _session(work, url, invite=invite)


@app.command()
def token(name: Name, password: Password, url: Url = LOCAL, label: str = "") -> None:
    """Print another token."""

    async def work(client: "Client") -> None:
        print((await client.ask("bot_token", password=password, label=label)).token)

    _session(work, url, name=name, password=password)


@app.command()
def tokens(name: Name, password: Password, url: Url = LOCAL) -> None:
    """List the bot's tokens."""

    async def work(client: "Client") -> None:
        listed = (await client.ask("bot_tokens")).tokens
        print_table([("id", "made", "label"), *((each.id, moment(each.made_at), each.label) for each in listed)])

    _session(work, url, name=name, password=password)


@app.command()
def revoke(
    name: Name, id: Annotated[str, typer.Argument(help="From `bot tokens`.")], password: Password, url: Url = LOCAL
) -> None:
    """End a token. Whatever is using it is disconnected."""
    _session(lambda client: client.ask("bot_token_revoke", token=id), url, name=name, password=password)


def _session(work: Callable[["Client"], Awaitable[None]], url: str, **who: str | None) -> None:
    """It signs out afterwards, so that it leaves no token behind that nobody holds."""
    import asyncio

    from klondike.online.client import connect

    async def run() -> None:
        async with connect(url, patience=10, **who) as client:
            try:
                await work(client)
            finally:
                await client.ask("sign_out")

    asyncio.run(run())
