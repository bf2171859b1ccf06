"""Bot accounts: they say what they are, and keep to themselves."""

import asyncio

import pytest

from klondike.features.duels import seeking
from tests.support.contests import (
    WIN,
    announce,
    begin_live_duel,
    deal_known_cards,
    duel_to,
    send_home,
    settled,
)
from tests.support.lines import WINNABLE
from tests.support.moderators import PASSWORD, account


@pytest.fixture
def either(either):
    return deal_known_cards(either)


@pytest.fixture
def local(local, monkeypatch):
    monkeypatch.setattr(seeking, "SEEK_SECONDS", 0.5)
    return deal_known_cards(local)


async def bot_named(server, name="Deep Deal"):
    client = await account(server, name)
    await client.answer("become_bot", password=PASSWORD)
    await client.closed()
    return await server.client(client.token)


async def test_only_an_account_without_a_past_becomes_a_bot(either):
    await (await either.client()).refused("bad_request", "become_bot", password=PASSWORD)
    played, racing = await account(either, "Ann"), await account(either, "Bob")
    await played.refused("forbidden", "become_bot", password="not the password")
    await played.game(WINNABLE[1][0], *WIN)
    await racing.ask("race_create")
    for client in (played, racing):
        await client.refused("forbidden", "become_bot", password=PASSWORD)
    bot = await bot_named(either)
    assert bot.welcome["player"]["bot"]
    assert (await bot.ask("rename", name="Deeper Deal"))["player"]["bot"]
    assert (await bot.ask("my_data"))["player"]["bot"]
    assert (await played.ask("profile", player=bot.player))["player"]["bot"]


async def test_a_bot_is_rated_at_any_pace_on_its_own_ladder(either):
    bot, ann = await bot_named(either), await settled(either, "Ann")
    duel = await duel_to(either, bot, 52, pace_ms=0)
    assert (duel["outcome"], duel["own"]["program"]) == ("won", True)
    assert duel["rating"]["after"] > duel["rating"]["before"]
    for reader in (bot, ann):
        people, bots = await reader.ask("ladder"), await reader.ask("ladder", bots=True)
        assert ([each["player"]["name"] for each in people["entries"]], people["total"]) == (["Ann"], 1)
        assert ([each["player"]["name"] for each in bots["entries"]], bots["total"]) == (["Deep Deal"], 1)
        assert (bool(people["own"]), bool(bots["own"])) == (reader is ann, reader is bot)


async def test_a_bot_at_a_persons_pace_is_on_no_board_and_in_no_contest(local):
    bot, ann = await bot_named(local), await local.client()
    local.pace_ms = 900
    for client in (bot, ann):
        await client.game(WINNABLE[1][0], *WIN)
    board = await bot.ask("leaderboard", deal=str(WINNABLE[1][0]))
    assert ([each["player"]["id"] for each in board["entries"]], board["total"]) == ([ann.player], 1)
    await bot.refused("forbidden", "race_create")
    await bot.refused("forbidden", "race_join", race=(await ann.ask("race_create"))["race"])
    await bot.refused("forbidden", "tournament_join", tournament=await announce(local, ann))
    assert (await ann.ask("presence"))["online"] == 1


async def test_a_bot_meets_bots_and_never_a_person_unasked(local):
    ann, _ = await settled(local, "Ann"), await local.client()
    await duel_to(local, ann, 5)  # It leaves a recording.
    one, other = await bot_named(local), await bot_named(local, "Shallow Deal")
    duels = await asyncio.gather(ann.ask("seek"), one.ask("seek"))
    assert [duel["opponent"]["house"] for duel in duels] == [True, True]
    local.ahead_ms += 3000
    await one.play(await one.ask("open_game", game=duels[1]["game"]), "draw", "resign")

    view, others = await begin_live_duel(local, one, other)
    await other.play(others, "draw")
    await send_home(local, one, view, 52, pace_ms=0)
    lost = await other.push("duel", lambda duel: duel["state"] == "over")
    assert (lost["outcome"], lost["opponent"]["player"]["bot"]) == ("lost", True)
    assert lost["rating"]["after"] < lost["rating"]["before"]


async def test_a_person_can_challenge_a_bot_but_not_the_other_way(local):
    ann, bot = await local.client(), await bot_named(local)
    await bot.refused("forbidden", "challenge", player=ann.player)
    await bot.refused("forbidden", "challenge")
    await bot.refused("forbidden", "challenge_accept", challenge=(await ann.ask("challenge"))["challenge"])
    offered = await ann.ask("challenge", player=bot.player, rated=True)
    duel = await bot.ask("challenge_accept", challenge=offered["challenge"])
    assert (offered["rated"], duel["rated"], duel["live"]) == (False, False, True)


async def test_a_token_is_made_once_and_can_be_revoked(either):
    bot = await bot_named(either)
    await (await account(either, "Ann")).refused("forbidden", "bot_token", password=PASSWORD)
    await bot.refused("forbidden", "bot_token", password="not the password")
    made, again = [await bot.ask("bot_token", id="same", password=PASSWORD, label="Laptop") for _ in range(2)]
    assert made == again
    running = await either.client(made["token"])
    [listed] = (await bot.ask("bot_tokens"))["tokens"]
    assert (running.player, listed["label"]) == (bot.player, "Laptop")
    await bot.ask("bot_token_revoke", token=listed["id"])
    await running.closed()
    await (await either.client(hello=False)).refused("unauthorized", "hello", token=made["token"])
    await bot.refused("not_found", "bot_token_revoke", token=listed["id"])


async def test_a_guest_who_signs_in_to_a_bot_keeps_their_games(local):
    await bot_named(local)
    guest = await local.client()
    token, view = guest.token, await guest.game(13, "draw")
    await guest.sign_in("Deep Deal", PASSWORD)
    assert (await guest.ask("list_games"))["games"] == []
    assert (await (await local.client(token)).ask("open_game", game=view["game"]))["moves"] == 1
