import asyncio
from pathlib import Path

import pytest

from klondike.features.accounts.passwords import Passwords
from klondike.runtime.limits import Limits, Rate
from klondike.store.queries import players
from tests.support.nodes import DAY

PASSWORD = "correct horse"


async def account(server, name="Ann"):
    client = await server.client()
    await client.ask("register", name=name, password=PASSWORD)
    return client


async def game_ids(client):
    return {game["game"] for game in await client.pages("list_games", "games")}


async def test_a_token_brings_a_guest_back_and_no_secret_is_stored(local):
    ann = await account(local)
    assert (await local.client(ann.token)).player == ann.player
    stored = b"".join(path.read_bytes() for path in Path(local.store.database.name).parent.glob("klondike.db*"))
    assert ann.player.encode() in stored
    assert ann.token.encode() not in stored
    assert PASSWORD.encode() not in stored


async def test_nothing_works_before_a_valid_hello(local):
    stranger = await local.client(hello=False)
    await stranger.refused("unauthorized", "hello", token="made up")
    await stranger.refused("unauthorized", "new_game")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Zoe\u0308\u00a0 B\n", "Zoë B"),
        ("\u202e山田", "山田"),
        ("<b>'\"; --", "<b>'\"; --"),
        ("می\u200cرود", "می\u200cرود"),
    ],
)
async def test_a_name_is_any_text_tidied(local, typed, name):
    ann = await local.client()
    await ann.ask("rename", name=typed)
    assert (await local.client(ann.token)).name == name


@pytest.mark.parametrize("name", ["", " \u200b ", "\u3164", "a\0b", "\x1b[31m", "x" * 33])
async def test_a_name_that_cannot_be_shown_is_refused(local, name):
    await (await local.client()).refused("bad_request", "rename", name=name)


async def test_an_accounts_name_is_taken_in_every_case_and_form(either):
    ann, guest = await account(either, "Zoë Straße"), await either.client()
    for name in ("ZOË STRASSE", "Zoe\u0308 straße", "Ｚoë  Straße", "Zo\u200dë Straße"):
        await guest.refused("name_taken", "rename", name=name)
        await guest.refused("name_taken", "register", name=name, password=PASSWORD)
        await guest.refused("name_taken", "hello", name=name)
    await ann.ask("rename", name="ZOË STRASSE")
    await ann.ask("rename", name="Zoë")
    await guest.ask("rename", name="Zoë Straße")


async def test_two_who_register_one_name_at_once_do_not_both_get_it(either):
    rivals = [await either.client() for _ in range(2)]
    replies = await asyncio.gather(*(each.answer("register", name="Ann", password=PASSWORD) for each in rivals))
    assert sorted(reply.get("code", "ok") for reply in replies) == ["name_taken", "ok"]


async def test_a_guest_who_signs_in_brings_their_games_and_can_play_on(either):
    ann, guest = await account(either), await either.client()
    own, brought, guests_tab = await ann.game(1, "draw"), await guest.game(2, "draw"), await either.client(guest.token)
    await guest.refused("forbidden", "sign_in", name="Ann", password="wrong horse")
    await guest.sign_in("ann", PASSWORD)
    assert guest.player == ann.player
    assert await game_ids(ann) == await game_ids(guest) == {own["game"], brought["game"]}
    assert await guests_tab.closed() == 1008
    await ann.play(brought, "resign")
    assert [each["player"]["name"] for each in (await ann.ask("leaderboard", deal="2"))["entries"]] == ["Ann"]


@pytest.mark.parametrize("guest_first", [True, False])
async def test_signing_in_gains_no_second_first_attempt(either, guest_first):
    ann, guest = await account(either), await either.client()
    earlier, later = (guest, ann) if guest_first else (ann, guest)
    poor = await earlier.game(1, "draw", "resign")
    either.ahead_ms += 1000
    better = await later.game(1, "auto_move", "resign")
    first = better if guest_first else poor  # The account's own.
    await guest.sign_in("Ann", PASSWORD)
    for board, view in (("first", first), ("best", better)):
        entries = (await ann.ask("leaderboard", deal="1", board=board))["entries"]
        assert [(each["player"]["id"], each["game"]) for each in entries] == [(ann.player, view["game"])]


async def test_signing_out_ends_that_device_only(either):
    ann = await account(either)
    tab, phone = await either.client(ann.token), await (await either.client(hello=False)).sign_in("Ann", PASSWORD)
    await ann.ask("sign_out")
    assert await tab.closed() == 1008
    await ann.refused("unauthorized", "hello", token=ann.token)
    await phone.ask("stats")


async def test_a_new_password_signs_out_other_devices_on_every_node(start_local, postgres_url):
    one, two = await start_local(postgres_url), await start_local(postgres_url)
    ann = await account(one)
    phone = await (await two.client()).sign_in("Ann", PASSWORD)
    await ann.refused("forbidden", "change_password", password="wrong", new_password="battery staple")
    await ann.refused("bad_request", "change_password", password=PASSWORD, new_password="short")
    await ann.ask("change_password", password=PASSWORD, new_password="battery staple")
    assert await phone.closed() == 1008
    await (await two.client()).sign_in("Ann", "battery staple")
    await ann.ask("stats")


async def test_a_sign_in_fails_if_the_password_changes_while_it_is_checked(either, monkeypatch):
    ann, match = await account(either), Passwords.match

    async def overtaken(*arguments):
        monkeypatch.undo()
        await ann.ask("change_password", password=PASSWORD, new_password="battery staple")
        return await match(*arguments)

    monkeypatch.setattr(Passwords, "match", overtaken)
    await (await either.client()).refused("forbidden", "sign_in", name="Ann", password=PASSWORD)


async def test_guessing_a_password_is_throttled(start_local):
    server = await start_local(limits=Limits(wrong_passwords=Rate(3, 0)))
    await account(server)
    guesser = await server.client()
    codes = [(await guesser.answer("sign_in", name="Ann", password=f"guess {n}"))["code"] for n in range(5)]
    assert codes == ["forbidden"] * 3 + ["rate_limited"] * 2


async def test_my_data_has_every_game_and_action(either):
    ann = await account(either)
    for deal in range(1, 33):
        await ann.game(deal, "draw", "resign")
    games = await ann.pages("my_data", "games")
    assert {game["info"]["deal"] for game in games} == set(map(str, range(1, 33)))
    assert [each["action"]["do"] for each in games[0]["actions"]] == ["draw", "resign"]


async def test_deleting_a_player_removes_their_games_and_results_and_frees_the_name(either):
    ann, guest, bob = await account(either), await either.client(), await either.client()
    games = [await each.game(1, "draw", "resign") for each in (ann, guest, bob)]
    await guest.sign_in("Ann", PASSWORD)
    await ann.refused("forbidden", "delete_me")
    await ann.ask("delete_me", password=PASSWORD)
    assert await guest.closed() == 1008
    for view in games[:2]:
        await bob.refused("not_found", "game_info", game=view["game"])
    assert [each["game"] for each in (await bob.ask("leaderboard", deal="1"))["entries"]] == [games[2]["game"]]
    assert await either.store.read(players.by_id, ann.player) is None
    await account(either)


async def test_only_absent_guests_who_never_moved_are_pruned(either):
    idle, mover, registered, present = (
        await either.client(),
        await either.client(),
        await account(either),
        await either.client(),
    )
    await idle.game(1)
    await mover.game(1, "draw")
    for each in (idle, mover, registered):
        await each.hello(present.token)
    await either.node.accounts.cleanup.prune_guests()
    assert await either.store.read(players.by_id, idle.player)
    either.ahead_ms += 8 * DAY
    await either.node.accounts.cleanup.prune_guests()
    assert len(await either.store.read(players.everyone)) == 3
