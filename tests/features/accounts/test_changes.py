"""Changes to an account that cross, are sent again, or are cut short."""

import asyncio

import pytest
from sqlalchemy import select

from klondike.features.accounts.passwords import Passwords
from klondike.features.play.games import Games
from klondike.names import likeness
from klondike.rules.deals import numbered
from klondike.rules.formats import write_deal
from klondike.runtime.limits import Limits, Rate
from klondike.store.databases.base import Outage
from klondike.store.queries import erasure, players
from tests.features.accounts.test_players import PASSWORD, account
from tests.support import tables
from tests.support.templates import fill_in_names


@pytest.fixture
def meanwhile(monkeypatch):
    """`meanwhile(Class, "method", work)` has the work done as that method next returns."""

    def arrange(owner, name, work):
        method = getattr(owner, name)

        async def interrupted(*arguments, **options):
            monkeypatch.setattr(owner, name, method)
            answer = await method(*arguments, **options)
            await work()
            return answer

        monkeypatch.setattr(owner, name, interrupted)

    return arrange


@pytest.fixture
async def nodes(start_local, database_url):
    """Two of them, or on SQLite the one twice."""
    one = await start_local(database_url)
    yield one, one if database_url.startswith("sqlite") else await start_local(database_url)
    assert await one.faults() == []


async def signs_in(server, name, password=PASSWORD):
    return (await (await server.client(hello=False)).answer("sign_in", name=name, password=password))[
        "type"
    ] == "welcome"


async def rows(server, table):
    return await server.store.read(lambda connection: connection.execute(select(table)).all())


async def test_a_rename_that_crosses_a_registration_leaves_a_whole_account(nodes, meanwhile):
    tab = await nodes[0].client()
    other = await nodes[1].client(tab.token)
    meanwhile(
        type(nodes[1].node.accounts.sessions), "profile", lambda: tab.ask("register", name="Ann", password=PASSWORD)
    )
    assert (await other.ask("rename", name="Anna"))["player"]["account"]
    assert await signs_in(nodes[0], "Anna")


async def test_of_two_registrations_of_one_guest_the_second_is_refused(nodes, meanwhile):
    tab = await nodes[0].client()
    other = await nodes[1].client(tab.token)
    meanwhile(Passwords, "hash", lambda: other.ask("register", name="Beta", password=PASSWORD))
    await tab.refused("bad_request", "register", name="Alpha", password="another password")
    assert await signs_in(nodes[0], "Beta")


async def test_a_guest_who_registers_during_a_sign_in_keeps_their_own_account(nodes, meanwhile):
    ann, tab = await account(nodes[0]), await nodes[0].client()
    other, game = await nodes[1].client(tab.token), await tab.game(1, "draw")
    meanwhile(Passwords, "match", lambda: other.ask("register", name="Bob", password=PASSWORD))
    await tab.sign_in("Ann", PASSWORD)
    await ann.refused("forbidden", "open_game", game=game["game"])
    await other.play(game, "draw")


async def test_a_guest_who_registers_is_not_deleted_without_the_password(nodes, meanwhile):
    tab = await nodes[0].client()
    other = await nodes[1].client(tab.token)
    meanwhile(
        type(nodes[0].node.accounts.sessions), "profile", lambda: other.ask("register", name="Ann", password=PASSWORD)
    )
    await tab.refused("forbidden", "delete_me")
    assert await signs_in(nodes[0], "Ann")


async def test_a_result_decided_before_a_sign_in_and_committed_after_it_goes_to_the_account(nodes, meanwhile):
    ann, tab = await account(nodes[0]), await nodes[0].client()
    other = await nodes[1].client(tab.token)
    game = await other.game(1, "draw")
    meanwhile(Games, "histories_after", lambda: tab.sign_in("Ann", PASSWORD))
    await other.play(game, "resign")
    assert [entry["player"]["id"] for entry in (await ann.ask("leaderboard", deal="1"))["entries"]] == [ann.player]


async def test_a_guest_who_signs_in_to_a_fellow_racer_has_one_seat(either):
    ann, guest, bob = await account(either), await either.client(), await either.client()
    race = (await bob.ask("race_create"))["race"]
    for each in ann, guest:
        await each.ask("race_join", race=race)
    await guest.sign_in("Ann", PASSWORD)
    racers = (await bob.ask("race_open", race=race))["racers"]
    assert [racer["player"]["id"] for racer in racers] == [bob.player, ann.player]


async def test_a_resend_gets_the_first_answer_and_changes_nothing(nodes):
    tab = await nodes[0].client()
    token, asked = tab.token, []
    for kind, fields in [
        ("register", {"name": "Ann", "password": PASSWORD}),
        ("rename", {"name": "Anna"}),
        ("change_password", {"password": PASSWORD, "new_password": "second password"}),
        ("rename", {"name": "Annie"}),
        ("change_password", {"password": "second password", "new_password": "third password"}),
    ]:
        fields["id"] = f"request {len(asked)}"
        asked.append((kind, fields, await tab.ask(kind, **fields)))
    again = await nodes[1].client(token)
    for kind, fields, answer in asked:
        assert await again.ask(kind, **fields) == answer
    guest, fields = await nodes[0].client(), {"id": "in", "name": "Annie", "password": "third password"}
    assert (await guest.ask("sign_in", **fields))["token"] == (await guest.ask("sign_in", **fields))["token"]
    for _ in range(2):
        await guest.ask("sign_out", id="out")
        await tab.ask("delete_me", id="gone", password="third password")
    later = await nodes[1].client(hello=False)
    await later.refused("unauthorized", "hello", token=token)
    await later.ask("delete_me", id="gone", password="third password")
    await later.refused("unauthorized", "delete_me", id="another")


async def test_a_stranger_cannot_lock_an_owner_out(start_local):
    server = await start_local(limits=Limits(wrong_passwords=Rate(2, 0)))
    ann = await account(server)

    async def guesses():
        stranger = await server.client()
        return [(await stranger.answer("sign_in", name="Ann", password=f"guess {n}"))["code"] for n in range(3)]

    assert await guesses() == ["forbidden", "forbidden", "rate_limited"]
    assert await signs_in(server, "Ann")  # Even from the same address.
    assert [(await guesses())[0] for _ in range(3)] == ["forbidden", "forbidden", "rate_limited"]
    await ann.ask("change_password", password=PASSWORD, new_password=PASSWORD)
    elsewhere = await server.client(hello=False, local_addr=("127.0.0.2", 0))
    await elsewhere.sign_in("Ann", PASSWORD)


@pytest.mark.parametrize(("one", "other"), [("Ann", "Аnn"), ("HOPE", "НОРЕ"), ("Bill", "BiII"), ("力", "カ")])
async def test_a_name_that_looks_like_an_accounts_is_taken(local, one, other):
    await account(local, one)
    await (await local.client()).refused("name_taken", "register", name=other, password=PASSWORD)


def test_names_that_only_share_a_script_or_a_sound_differ():
    names = ["Ann", "Änn", "Анна", "Anna", "Άννα", "آنا", "أنا", "אנה", "安娜", "アンナ", "Ann 1", "Ann 2"]
    assert len({*map(likeness, names)}) == len(names)


async def test_stored_accounts_that_look_alike_or_lost_their_name_sign_in_after_an_upgrade(either):
    for name, stored in ("Ann", "ann"), ("Аnn", "аnn"), ("Bob", None):
        client = await account(either, f"For now {len(await rows(either, tables.players))}")
        await either.store.write(players.change, client.player, name=name, account_name=stored, likeness=None)
    await either.store.write(fill_in_names)
    for name in "Ann", "Аnn", "Bob":
        await (await (await either.client()).sign_in(name, PASSWORD)).ask("rename", name=name.upper())
    await (await either.client()).refused("name_taken", "rename", name="Bоb")


async def test_a_deletion_goes_in_steps_outlives_an_outage_and_takes_the_deals_that_nobody_uses(either, monkeypatch):
    ann, bob = await either.client(), await either.client()
    secrets = [await ann.play(await ann.ask("new_game"), "draw", "restart", "draw", "resign") for _ in range(3)]
    await ann.ask("import_deal", text=write_deal(numbered(1), "board"))
    kept = await bob.game(secrets[0]["deal"])
    erase_some, steps = erasure.erase_some, []

    def failing_once(connection, player):
        steps.append(player)
        if len(steps) == 2:
            raise Outage("gone")
        return erase_some(connection, player)

    monkeypatch.setattr("klondike.store.kinds.ERASED_EVENTS", 3)
    monkeypatch.setattr(erasure, "erase_some", failing_once)
    await ann.ask("delete_me")
    await either.node.accounts.cleanup.sweep()
    assert len(steps) > 6
    assert [row.id for row in await rows(either, tables.deals)] == [kept["deal"]]
    assert [row.stream for row in await rows(either, tables.events)] == [f"game/{kept['game']}"]
    assert [row.id for row in await rows(either, tables.players)] == [bob.player]


async def test_games_dealt_at_once_on_one_stored_deal_all_land(either):
    clients = [await either.client() for _ in range(6)]
    deal = (await clients[0].ask("new_game"))["deal"]
    await asyncio.gather(*(client.game(deal) for client in clients))
    assert len(await rows(either, tables.games)) == 7
