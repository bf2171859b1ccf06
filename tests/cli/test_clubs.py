import re
from datetime import UTC, datetime, timedelta

import pytest

from tests.cli.test_data import complaint, output
from tests.support.moderators import account
from tests.support.servers import klondike


async def test_an_operator_invites_people_to_a_closed_site(start_server):
    server = await start_server(None, "--access", "invite")
    database, stranger = ("--database", server.database), await server.client(hello=False)
    link = await output(
        "invite", "--uses", "2", "--days", "never", "--label", "4b", "--public-url", "https://example.org/x", *database
    )
    code = re.fullmatch(r"https://example\.org/x/join/(\w+)\s*", link)[1]
    await stranger.refused("forbidden", "hello")
    await stranger.hello(invite=code, name="Mum")
    await output("invitations", "revoke", link.strip(), *database)
    await stranger.refused("forbidden", "hello", invite=code)
    assert (await output("invitations", *database)).split()[6:] == [code, "revoked", "1/2", "never", "(operator)", "4b"]
    for option, value in ("--days", "nan"), ("--label", "x" * 61):
        assert option in complaint(await klondike("invite", option, value, *database))

    # The link leads to wherever the server is, and a guest goes by a name that is theirs alone.
    site, _, code = (await klondike("invite", *database)).stdout.strip().rpartition("/join/")
    assert site == server.url
    assert "add a password" in complaint(await klondike("moderators", "add", "mum", *database))
    await (await server.client(hello=False)).hello(invite=code, name="MUM")
    assert "2 players" in complaint(await klondike("players", "bar", "Mum", *database))


async def test_an_invitation_lasts_a_week(local):
    before = datetime.now(UTC)
    await output("invite", "--public-url", "https://example.org", "--database", local.database)
    expires = datetime.fromisoformat((await output("invitations", "--database", local.database)).split()[9])
    assert before - timedelta(minutes=1) <= expires - timedelta(days=7) <= datetime.now(UTC)


async def test_an_operator_removes_a_member_with_a_reason_and_readmits_them(start_server):
    server = await start_server(None, "--access", "invite")
    database = ("--database", server.database)
    code = (await klondike("invite", *database)).stdout.strip().rpartition("/")[2]
    bob = await (await server.client(hello=False)).hello(invite=code, name="Bob")
    await output("players", "remove", "bob", "--reason", "Left the club", *database)
    await (await server.client(hello=False)).refused("forbidden", "hello", token=bob.token)
    assert (await output("players", *database)).split()[-2:] == ["Bob", "yes"]
    assert (await output("moderators", "log", *database)).splitlines()[1].endswith("Left the club")
    await output("players", "readmit", "bob", *database)
    assert (await server.client(bob.token)).player == bob.player


@pytest.mark.unmigrated
async def test_commands_reach_a_running_server_and_are_logged_and_copied(start_local, postgres_url, monkeypatch):
    monkeypatch.setattr("klondike.features.accounts.RECHECK_SECONDS", 3600)
    local = await start_local()
    ann, rude, database = await account(local, "Ann"), await local.client(), ("--database", local.database)
    game = (await rude.game(1, "draw", "resign"))["game"]
    assert "guest" in complaint(await klondike("moderators", "add", rude.player, *database))
    await output("moderators", "add", "ann", *database)
    await output("players", "strike", game, *database)
    await output("players", "bar", rude.player, *database)
    assert [await ann.closed(), await rude.closed()] == [1008, 1008]
    assert "Ann" in await output("moderators", *database)

    ann = await local.client(ann.token)
    await ann.ask("mod_invite", uses=3, days=2)
    lines = (await output("moderators", "log", *database)).splitlines()[1:]
    by_the_operator = [["(operator)", act] for act in ("bar", "strike", "appoint")]
    assert [line.split()[1:3] for line in lines] == [["Ann", "invite"], *by_the_operator]

    await output("copy", postgres_url, *database)
    again = await (await start_local(postgres_url)).client(ann.token)
    for kind in ("mod_log", "mod_invitations"):
        assert await again.ask(kind, id=kind) == await ann.ask(kind, id=kind)
    await again.ask("mod_bar", player=rude.player, barred=False)
    assert (await again.ask("leaderboard", deal="1"))["entries"] == []
