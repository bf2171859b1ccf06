"""Live duels: seeking, playing at once, and ending for both."""

import asyncio
from collections import Counter

import pytest

from klondike.engine.house import LIMIT_MS
from klondike.features.duels import seeking
from klondike.features.duels.endings import Endings
from klondike.features.play import downtimes
from klondike.store.databases.base import Conflict
from klondike.store.upkeep import audit
from tests.support.contests import begin_live_duel, deal_known_cards, give_up_with, send_home, settled
from tests.support.damage import garbling, tamper
from tests.support.moderators import PASSWORD, account
from tests.support.servers import eventually


@pytest.fixture
def either(either):
    return deal_known_cards(either)


@pytest.fixture
def local(local):
    return deal_known_cards(local)


async def over(client, view):
    return await client.push("duel", lambda duel: duel["duel"] == view["game"] and duel["state"] == "over")


def change(duel):
    return duel["rating"]["after"] - duel["rating"]["before"]


async def test_two_people_play_one_deal_see_each_other_and_are_rated_together(either):
    ann, bob = await settled(either, "Ann"), await settled(either, "Bob")
    anns, bobs = await begin_live_duel(either, ann, bob)
    assert (anns["deal"], anns["board"]) == (bobs["deal"], bobs["board"])
    await give_up_with(either, ann, anns, 2)
    seen = await bob.push("duel", lambda duel: duel["opponent"]["finished"])
    assert (seen["live"], seen["state"], len(seen["opponent"]["home_at"])) == (True, "running", 2)
    for kind, game in (("replay", anns), ("watch", bobs), ("export", anns)):
        await ann.refused("forbidden", kind, game=game["game"])

    bobs = await send_home(either, bob, bobs, 3)
    await ann.push("duel", lambda duel: len(duel["opponent"]["home_at"]) == 3 and duel["own"]["finished"])
    await bob.play(bobs, "resign")
    lost, won = await over(ann, anns), await over(bob, bobs)
    assert (lost["outcome"], won["outcome"], change(lost)) == ("lost", "won", -change(won))
    assert change(won) > 0
    await ann.ask("replay", game=lost["opponent"]["game"])
    await either.store.write(audit.rebuild)
    assert (await ann.ask("profile", player=bob.player))["head_to_head"] == {"won": 0, "lost": 1, "drawn": 0}
    assert (await (await either.client()).ask("duel"))["opponent"]["house"]  # A live duel is no recording.


async def test_a_win_ends_the_duel_for_both(local):
    ann, bob = await local.client(), await local.client()
    anns, bobs = await begin_live_duel(local, ann, bob)
    await send_home(local, bob, bobs, 1)
    await send_home(local, ann, anns, 52, pace_ms=700)
    assert [(await over(*each))["outcome"] for each in ((ann, anns), (bob, bobs))] == ["won", "lost"]
    await bob.push("game", lambda view: view["status"] == "timed_out")
    assert await local.faults() == []


async def test_whoever_finishes_first_can_duel_on_while_they_wait(either):
    ann, bob = await either.client(), await either.client()
    anns, bobs = await begin_live_duel(either, ann, bob)
    await give_up_with(either, ann, anns, 1)
    await send_home(either, bob, bobs, 1)
    assert (await ann.ask("duel"))["duel"] != anns["game"]
    either.ahead_ms += LIMIT_MS - 2500
    assert (await over(ann, anns))["outcome"] == "drawn"


async def test_two_games_that_end_at_once_end_the_duel_once(either):
    ann, bob = await either.client(), await either.client()
    views = [
        await send_home(either, *each, 1)
        for each in zip((ann, bob), await begin_live_duel(either, ann, bob), strict=True)
    ]
    await asyncio.gather(ann.play(views[0], "resign"), bob.play(views[1], "resign"))
    assert [(await each.ask("profile"))["ratings"]["1"]["drawn"] for each in (ann, bob)] == [1, 1]


@pytest.mark.parametrize("how", ["gives up", "never comes"])
async def test_backing_out_makes_it_void_for_both_but_not_twice_running(local, how):
    ann, bob, outcomes = await local.client(), await local.client(), []
    for _ in range(2):
        anns, bobs = await begin_live_duel(local, ann, bob)
        await send_home(local, bob, bobs, 1)
        if how == "gives up":
            await ann.play(anns, "resign")
        local.ahead_ms += LIMIT_MS
        outcomes += [(each["outcome"], each["void_by"]) for each in (await over(ann, anns), await over(bob, bobs))]
    assert outcomes == [("void", "giving_up"), ("void", "opponent"), ("lost", None), ("won", None)]


async def test_downtime_makes_it_void_for_both(local, monkeypatch):
    monkeypatch.setattr(downtimes, "SHORTEST_MS", 20_000)
    ann, bob = await local.client(), await local.client()
    anns, bobs = await begin_live_duel(local, ann, bob)
    await give_up_with(local, ann, anns, 1)
    local.ahead_ms += 60_000
    assert [(await over(*each))["void_by"] for each in ((ann, anns), (bob, bobs))] == ["server"] * 2


async def test_a_second_identity_neither_moves_a_settled_rating_nor_settles_a_new_one(local):
    for player, moves in ((await settled(local, "Ann"), False), (await account(local, "New"), True)):
        window = await local.client()
        own, thrown = await begin_live_duel(local, player, window)
        await window.play(thrown, "draw", "resign")
        await give_up_with(local, player, own, 1)
        won = await over(player, own)
        assert (won["outcome"], won["rated"], change(won) > 0) == ("won", moves, moves)
    assert (await local.node.duels.endings.settled(player.player)).tally(1).rating.deviation == 300


async def test_nobody_loses_rating_to_a_program(local):
    script, bob = await settled(local, "Script"), await settled(local, "Bob")
    scripts, bobs = await begin_live_duel(local, script, bob)
    await send_home(local, bob, bobs, 1)
    clock = local.now()
    local.node.context.game_clock.now = lambda game: clock
    await send_home(local, script, scripts, 52, pace_ms=0)
    assert [change(await over(*each)) for each in ((script, scripts), (bob, bobs))] == [0, 0]


@pytest.mark.parametrize("finished", [False, True])
async def test_an_opponent_who_deletes_themselves_leaves_their_figures(either, finished):
    ann, bob = await either.client(), await either.client()
    anns, bobs = await begin_live_duel(either, ann, bob)
    await (give_up_with if finished else send_home)(either, ann, anns, 2)
    await ann.ask("delete_me")
    await give_up_with(either, bob, bobs, 1)
    ended = await over(bob, bobs)
    assert (ended["outcome"], ended["opponent"]["foundation_cards"], ended["opponent"]["player"]["name"]) == (
        "lost",
        2,
        None,
    )


@pytest.mark.parametrize("to", ["Cat", "Bob"])
async def test_a_guest_who_signs_in_while_waiting_brings_the_duel_along(either, to):
    guest, bob, _ = await either.client(), await account(either, "Bob"), await account(either, "Cat")
    guests, bobs = await begin_live_duel(either, guest, bob)
    await give_up_with(either, guest, guests, 2)
    await guest.sign_in(to, PASSWORD)
    await give_up_with(either, bob, bobs, 1)
    assert (await guest.ask("duel_open", duel=guests["game"]))["outcome"] == "won"
    assert (await guest.ask("profile"))["ratings"]["1"]["duels"] == 1 + (to == "Bob")


async def test_a_damaged_game_makes_it_void_for_both(local):
    ann, bob = await local.client(), await local.client()
    anns, bobs = await begin_live_duel(local, ann, bob)
    await give_up_with(local, ann, anns, 1)
    await tamper(local, garbling(f"game/{bobs['game']}"))
    for client, view in ((ann, anns), (bob, bobs)):
        await client.ask("duel")
        assert (await client.ask("duel_open", duel=view["game"]))["void_by"] == "server"


async def test_alone_nobody_waits_and_in_company_a_seek_falls_back(local, monkeypatch):
    monkeypatch.setattr(seeking, "SEEK_SECONDS", 3600)
    assert (await (await local.client()).ask("seek"))["opponent"]["house"]
    monkeypatch.setattr(seeking, "SEEK_SECONDS", 0.4)
    ann, bob, cat = [await local.client() for _ in range(3)]
    await ann.ask("block", player=bob.player)
    duels = await asyncio.gather(ann.ask("seek"), bob.ask("seek"), cat.ask("seek", draw=3))
    assert [duel["live"] for duel in duels] == [False] * 3


async def test_a_cancelled_seek_is_not_paired(local, monkeypatch):
    monkeypatch.setattr(seeking, "SEEK_SECONDS", 3600)
    ann, bob = await local.client(), await local.client()
    await bob.ask("presence")
    sent = await ann.send("seek")
    await bob.push("presence", lambda shown: shown["duels"] == [1])
    await ann.ask("cancel", request=sent)
    monkeypatch.setattr(seeking, "SEEK_SECONDS", 0.3)
    assert ((await ann.reply(sent))["code"], (await bob.ask("seek"))["live"]) == ("cancelled", False)


async def test_a_seeker_who_has_been_paired_is_not_told_that_nothing_happened(local, monkeypatch):
    ann, bob = await local.client(), await local.client()
    duelling, paired, go_on = local.node.duels.duelling, asyncio.Event(), asyncio.Event()
    start_live = duelling.start_live

    async def slowly(*sides, **terms):
        paired.set()
        await go_on.wait()
        return await start_live(*sides, **terms)

    monkeypatch.setattr(duelling, "start_live", slowly)
    sent = await ann.send("seek")
    await bob.send("seek")
    await paired.wait()
    await ann.ask("cancel", request=sent)
    go_on.set()
    assert (await ann.reply(sent))["live"]


async def test_across_nodes_everyone_is_paired_once_however_many_tabs_they_have(start_local, postgres_url, monkeypatch):
    monkeypatch.setattr(seeking, "SEEK_SECONDS", 50)
    nodes = [deal_known_cards(await start_local(postgres_url)) for _ in range(2)]
    people = [await nodes[number < 3].client() for number in range(8)]
    tabs = [await nodes[0].client(people[0].token)]
    await eventually(lambda: all(len(node.node.social.online.players) == 8 for node in nodes))
    *duels, again = await asyncio.gather(*(each.ask("seek", id="press") for each in (*people, *tabs)))
    assert all(duel["live"] for duel in duels)
    assert Counter(duel["opponent"]["player"]["id"] for duel in duels) == Counter(each.player for each in people)
    assert again["duel"] == duels[0]["duel"] == (await people[0].ask("seek", id="press"))["duel"]
    assert await nodes[0].faults() == []


async def test_a_seek_reads_again_if_the_players_last_duel_changes_meanwhile(local, monkeypatch):
    settle, conflicts = Endings._settled, [Conflict()]

    async def conflict_once(endings, player):
        if conflicts:
            raise conflicts.pop()
        return await settle(endings, player)

    monkeypatch.setattr(Endings, "_settled", conflict_once)
    await begin_live_duel(local, await local.client(), await local.client())
    assert conflicts == []
