"""Duels, from the first press to the ladder."""

import asyncio
import json
import re
from collections import Counter
from unittest.mock import AsyncMock

import pytest

from klondike.engine.house import LIMIT_MS
from klondike.features.accounts.moderators import Actor
from klondike.features.duels import standings
from klondike.features.duels.pairing import OFFERED_MS
from klondike.game.duellist import Duellist
from klondike.game.state import Game
from klondike.runtime.limits import Limits, Rate
from klondike.store.databases.base import Conflict
from klondike.store.queries import duels, players
from klondike.store.upkeep import audit
from tests.support import tables
from tests.support.client import playing
from tests.support.contests import (
    WIN,
    announce,
    begin_duel,
    deal_known_cards,
    duel_to,
    give_up_with,
    send_home,
    settled,
)
from tests.support.damage import garbling, tamper
from tests.support.moderators import PASSWORD, account
from tests.support.nodes import DAY


@pytest.fixture
def either(either):
    return deal_known_cards(either)


@pytest.fixture
def local(local):
    return deal_known_cards(local)


async def standing(client, player=None):
    return (await client.ask("profile", player=player or client.player))["ratings"]["1"]


async def test_an_empty_server_deals_a_house_player_at_once(start_local):
    server = await start_local()  # With its real solver processes.
    ann = await server.client()
    duel = await ann.ask("duel", draw=3)
    assert (duel["state"], duel["outcome"], duel["opponent"]["house"]) == ("running", None, True)
    assert duel["opponent"]["player"]["name"] == f"House player {duel['opponent']['level']}"
    assert duel["starts_in_ms"] <= 3000
    assert not re.search(r'"[A2-9TJQK][CDHS]"', json.dumps(duel))
    server.ahead_ms += 3000
    view = await ann.ask("open_game", game=duel["game"])
    assert (view["rules"]["draw"], view["contest"]["kind"]) == (3, "duel")
    for action in ("restart", "pause", "hint"):
        await ann.refused("illegal_action", "play", **playing(view, action))
    await ann.play(view, "draw", "resign")
    over = await ann.ask("duel_open", duel=duel["duel"])
    assert over["outcome"] == "lost"
    assert over["rating"]["after"] < over["rating"]["before"] == 1500
    steps = await ann.pages("replay", "steps", game=over["opponent"]["game"])
    assert steps[-1]["view"]["high"]["foundation_cards"] == over["opponent"]["foundation_cards"]
    assert steps[-1]["view"]["elapsed_ms"] > 500 * steps[-1]["view"]["high"]["moves"]
    assert [each.id for each in await server.store.read(players.everyone)] == [ann.player]
    assert await server.faults() == []


async def test_no_card_shows_during_the_countdown(local):
    ann, clock = await local.client(), local.now()
    local.node.context.clock = lambda: clock
    duel = await ann.ask("duel")
    for kind in ("open_game", "watch", "replay", "attend"):
        await ann.refused("forbidden", kind, game=duel["game"])
    assert (await ann.ask("list_games"))["games"] == (await ann.ask("my_data"))["games"] == []
    assert (await ann.ask("find_game"))["game"] is None


async def test_the_opponents_progress_comes_just_ahead_of_its_time(local):
    ann, bob = await settled(local, "Ann"), await local.client()
    recorded = (await duel_to(local, ann, 52, pace_ms=900))["own"]["home_at"]
    duel, _ = await begin_duel(local, bob)
    local.ahead_ms += recorded[10]
    running = await bob.ask("duel_open", duel=duel["duel"])
    assert running["opponent"]["home_at"] == [ms for ms in recorded if ms <= 10_000 - running["starts_in_ms"]]
    assert 10 < len(running["opponent"]["home_at"]) < 52
    assert running["opponent"]["game"] is None
    await ann.refused("not_found", "duel_open", duel=duel["duel"])


async def test_two_presses_on_two_nodes_make_one_duel_and_a_resend_makes_none(start_local, postgres_url):
    one, other = [deal_known_cards(await start_local(postgres_url)) for _ in range(2)]
    ann = await one.client()
    tab = await other.client(ann.token)
    first, second = await asyncio.gather(ann.ask("duel", id="press"), tab.ask("duel", id="press"))
    assert first["duel"] == second["duel"] == (await tab.ask("duel", draw=3))["duel"]
    other.ahead_ms += 3000
    await tab.play(await tab.ask("open_game", game=first["game"]), "draw", "resign")
    assert (await ann.ask("duel", id="press"))["outcome"] == "lost"
    assert (await standing(ann))["duels"] == 1
    assert await one.faults() == []


async def test_a_recording_is_dealt_once_and_only_the_one_present_is_rated(either):
    ann, bob, cat = await settled(either, "Ann"), await settled(either, "Bob"), await either.client()
    recorded = await duel_to(either, ann, 3)
    won = await duel_to(either, bob, 4)
    assert (won["opponent"]["player"]["id"], won["opponent"]["house"]) == (ann.player, False)
    assert (won["outcome"], won["opponent"]["foundation_cards"]) == ("won", 3)
    assert won["rating"]["after"] > 1500
    assert (await standing(bob, ann.player))["rating"] == recorded["rating"]["after"]
    await either.store.write(audit.rebuild)
    assert (await cat.ask("duel"))["opponent"]["house"]  # Neither side of that duel is dealt again.


async def test_a_crowd_that_asks_at_once_shares_no_deal(either):
    ann, crowd = await settled(either, "Ann"), [await either.client() for _ in range(6)]
    await duel_to(either, ann, 3)
    begun = await asyncio.gather(*(each.ask("duel") for each in crowd))
    either.ahead_ms += 3000
    views = [await each.ask("open_game", game=duel["game"]) for each, duel in zip(crowd, begun, strict=True)]
    assert len({view["deal"] for view in views}) == 6
    assert sum(not duel["opponent"]["house"] for duel in begun) == 1


async def test_recordings_are_drawn_uniformly(local):
    recorded = []
    for points in (1301, 1699):  # Too far apart to meet each other.
        recorded.append(await duel_to(local, await settled(local, f"Rated {points}", points), 1))
        local.ahead_ms += 20 * DAY * (points == 1301)
    lots = [(lot + 0.5) / 10 for lot in range(10)]
    drawn = [(await local.store.read(duels.recording, "", 1, range(3000), local.now(), lot)).id for lot in lots]
    assert Counter(drawn) == {each["duel"]: 5 for each in recorded}


async def test_only_a_settled_account_in_good_standing_and_near_is_an_opponent(local):
    for client in (await local.client(), await account(local, "New"), await settled(local, "Far", 2000)):
        await duel_to(local, client, 3)
    await duel_to(local, barred := await settled(local, "Barred"), 3)
    await local.node.moderation.discipline.bar(Actor.operator(), barred.player, True)
    assert (await (await local.client()).ask("duel"))["opponent"]["house"]


async def test_the_same_dead_end_is_a_draw_however_soon_it_is_reached(local):
    await duel_to(local, await settled(local, "Ann"), 3, pace_ms=5000)
    assert (await duel_to(local, await local.client(), 3))["outcome"] == "drawn"


async def test_giving_up_before_a_move_is_void_but_not_twice_running(either):
    ann, outcomes = await either.client(), []
    for _ in range(3):
        duel, view = await begin_duel(either, ann)
        await ann.play(view, "resign")
        over = await ann.ask("duel_open", duel=duel["duel"])
        outcomes.append((over["outcome"], over["void_by"], over["rating"]["after"] < over["rating"]["before"]))
    assert outcomes == [("void", "giving_up", False), ("lost", None, True), ("void", "giving_up", False)]
    assert (await standing(ann))["duels"] == 1


@pytest.mark.parametrize("contest", ["duel", "round"])
async def test_undo_stops_at_a_card_that_has_turned_up(local, contest):
    ann = await local.client()
    if contest == "duel":
        _, view = await begin_duel(local, ann)
    else:
        view = await ann.ask("tournament_play", tournament=await announce(local, ann), round=1)
    while sum(column["down"] for column in view["board"]["tableau"]) == 21:
        view = await ann.play(view, WIN[view["moves"]])
    view = await ann.play(view, "draw", "undo")
    assert "undo" not in view["legal"]["actions"]
    await ann.refused("illegal_action", "play", **playing(view, "undo"))


async def test_a_deal_is_closed_to_all_who_have_not_finished_a_duel_on_it(either):
    ann, bob = await settled(either, "Ann"), await either.client()
    duel, view = await begin_duel(either, ann)
    deal, game = view["deal"], view["game"]
    await ann.refused("forbidden", "new_game", deal=deal)
    await give_up_with(either, ann, view, 1)
    house = (await ann.ask("duel_open", duel=duel["duel"]))["opponent"]["game"]
    solo = (await ann.game(deal, "draw", "resign"))["game"]
    await ann.ask("export", game=game)
    for kind in ("new_game", "leaderboard", "deal_info"):
        await bob.refused("forbidden", kind, deal=deal)
    for each in (game, house, solo):
        await ann.ask("replay", game=each)
        await bob.refused("forbidden", "replay", game=each)
        await bob.refused("forbidden", "watch", game=each)
    assert (await bob.ask("popular_deals"))["deals"] == []
    either.ahead_ms += OFFERED_MS + LIMIT_MS + 3000
    await bob.ask("replay", game=game)
    assert (await bob.ask("duel"))["opponent"]["house"]


async def test_a_duel_that_is_left_is_lost_when_its_time_is_up(either):
    ann = await either.client()
    duel, _ = await begin_duel(either, ann)
    either.ahead_ms += LIMIT_MS
    await ann.push("game", lambda pushed: pushed["status"] == "timed_out")
    assert (await ann.ask("duel_open", duel=duel["duel"]))["outcome"] == "lost"
    assert (await standing(ann))["rating"] < 1500


async def test_a_duel_that_was_dealt_in_the_future_gives_way_to_a_new_one(local):
    ann = await local.client()
    local.ahead_ms += 2 * LIMIT_MS
    early = await ann.ask("duel")
    local.ahead_ms -= 2 * LIMIT_MS
    duel, view = await begin_duel(local, ann)
    assert duel["duel"] != early["duel"]
    await ann.play(view, "draw")


async def test_new_duels_are_limited_per_address_but_a_running_one_is_still_found(start_local):
    server = deal_known_cards(await start_local(limits=Limits.lifted()._replace(duels=Rate(1, 0))))
    ann, bob = await server.client(), await server.client()
    assert (await ann.ask("duel"))["duel"] == (await ann.ask("duel"))["duel"]
    await bob.refused("rate_limited", "duel")


async def test_a_program_gains_no_rating_or_record_and_is_nobodys_opponent(local):
    script, bob = await settled(local, "Script"), await local.client()
    duel, view = await begin_duel(local, script)
    clock = local.now()
    local.node.context.game_clock.now = lambda game: clock
    await give_up_with(local, script, view, 52, pace_ms=0)
    over, after = await script.ask("duel_open", duel=duel["duel"]), await standing(script)
    assert (over["outcome"], over["own"]["program"], over["rating"]["after"]) == ("won", True, 1500)
    assert (after["best_ms"], after["best_opponent"], after["best_streak"]) == (None, None, 0)
    assert (await bob.ask("duel"))["opponent"]["house"]


async def test_the_ladder_pages_in_order_without_the_barred(either, monkeypatch):
    monkeypatch.setattr(standings, "RUNGS_PER_PAGE", 2)
    everyone = [await either.client() for _ in range(4)]
    for losses, client in enumerate(everyone, start=1):
        for _ in range(losses):
            await duel_to(either, client, 0)
    await either.store.write(players.change, everyone[1].player, barred=True)
    await everyone.pop(1).refused("forbidden", "duel")
    ratings = {each.player: (await standing(each))["rating"] for each in everyone}
    rungs = await everyone[0].pages("ladder", "entries", draw=1)
    assert [(rung["rank"], rung["rating"]) for rung in rungs] == [*enumerate(sorted(ratings.values())[::-1], start=1)]
    page = await everyone[-1].ask("ladder")
    assert (page["total"], page["own"] in rungs, page["own"]["player"]["id"]) == (3, True, everyone[-1].player)
    assert (await everyone[0].ask("ladder", draw=3))["entries"] == []
    await everyone[0].refused("bad_request", "ladder", after="1_2_x")


async def test_a_guest_who_signs_in_brings_their_rating_and_their_running_duel(either):
    home, phone = await either.client(), await either.client()
    await home.ask("register", name="Ann", password=PASSWORD)
    lost = await duel_to(either, phone, 0)
    duel, view = await begin_duel(either, phone)
    view = await send_home(either, phone, view, 1)
    await phone.sign_in("Ann", PASSWORD)
    assert (await standing(home))["rating"] == lost["rating"]["after"]
    assert (await home.ask("duel"))["duel"] == duel["duel"]
    await phone.play(view, "resign")
    profile, data = await home.ask("profile"), await home.ask("my_data")
    assert [each["duel"] for each in profile["duels"]] == [duel["duel"], lost["duel"]]
    assert (profile["ratings"]["1"]["duels"], (await home.ask("ladder"))["total"]) == (2, 1)
    assert data["ratings"]["1"]["lost"] == 2
    assert [game["duel"]["outcome"] for game in data["games"]] == ["lost", "lost"]


@pytest.mark.parametrize("both_running", [False, True])
async def test_a_guests_duel_cannot_move_the_rating_of_an_account(local, both_running):
    home, phone = await local.client(), await local.client()
    await home.ask("register", name="Ann", password=PASSWORD)
    rating = (await duel_to(local, home, 0))["rating"]["after"]
    own = both_running and await home.ask("duel")
    duel, view = await begin_duel(local, phone)
    await phone.sign_in("Ann", PASSWORD)
    if both_running:
        assert (await phone.ask("duel"))["duel"] == own["duel"]
    else:
        await give_up_with(local, phone, view, 52)
    assert (await phone.ask("duel_open", duel=duel["duel"]))["state"] == "over"
    assert ((await standing(home))["rating"], (await standing(home))["duels"]) == (rating, 2)
    assert await local.faults() == []


async def test_a_deleted_player_leaves_only_figures_in_the_duels_of_others(either):
    ann, bob = await settled(either, "Ann"), await either.client()
    await duel_to(either, ann, 2)
    duel, view = await begin_duel(either, bob)
    await ann.ask("duel")
    await ann.ask("delete_me", password=PASSWORD)
    await give_up_with(either, bob, view, 1)
    rival = (await bob.ask("duel_open", duel=duel["duel"]))["opponent"]
    assert (rival["player"]["name"], rival["game"], rival["foundation_cards"]) == (None, None, 2)
    await bob.refused("not_found", "profile", player=ann.player)
    assert (await bob.ask("ladder"))["total"] == 1
    assert await either.store[Duellist].fresh(ann.player) is None


async def test_a_deleted_player_takes_their_house_games_along(either):
    ann = await either.client()
    await duel_to(either, ann, 1)
    await ann.ask("duel")
    await ann.ask("delete_me")
    for table in (tables.events, tables.games, tables.results, tables.deals):
        assert await either.store.read(lambda connection, table: connection.execute(table.select()).all(), table) == []


@pytest.mark.parametrize("erased", [False, True])
async def test_an_ending_that_is_overtaken_by_a_deletion_is_not_stored(either, monkeypatch, erased):
    ann, cleanup, endings = await either.client(), either.node.accounts.cleanup, either.node.duels.endings
    _, view = await begin_duel(either, ann)
    game = await either.store[Game].fresh(view["game"])
    (ending,) = await endings.ending(game)
    if not erased:
        monkeypatch.setattr(cleanup, "finish", AsyncMock())
    await ann.ask("delete_me")
    with pytest.raises(Conflict):
        await either.store.log.append(ending)
    assert await endings.ending(game) == []
    assert await either.faults() == []


async def test_a_rebuild_gives_the_same_ratings_and_check_finds_a_short_log(either):
    ann = await either.client()
    for cards in (0, 2):
        await duel_to(either, ann, cards)
    before = await ann.ask("profile"), await ann.ask("ladder")
    await tamper(either, "DELETE FROM ratings", "DELETE FROM duels")
    assert len(await either.faults()) == 2
    await either.store.write(audit.rebuild)
    after = await ann.ask("profile"), await ann.ask("ladder")
    assert [each | {"re": 0} for each in after] == [each | {"re": 0} for each in before]
    await tamper(either, "UPDATE ratings SET version = 9")
    assert await either.faults() == [f"The log of duellist/{ann.player} ends at event 4, behind its row at 9."]
    await tamper(either, "UPDATE ratings SET version = 4")


async def test_a_damaged_game_makes_its_duel_void(local):
    ann = await local.client()
    duel = await ann.ask("duel")
    await tamper(local, garbling(f"game/{duel['game']}"))
    assert (await ann.ask("duel"))["duel"] != duel["duel"]
    assert (await ann.ask("duel_open", duel=duel["duel"]))["void_by"] == "server"


async def test_a_duel_is_pushed_to_each_of_its_players_connections(local, monkeypatch):
    monkeypatch.setattr("klondike.features.duels.feed.AHEAD_MS", 100)
    ann = await local.client()
    duel, view = await begin_duel(local, ann)
    tab = await local.client(ann.token)
    await tab.ask("duel_open", duel=duel["duel"])
    local.ahead_ms += 60_000
    await tab.push("duel", lambda pushed: pushed["starts_in_ms"] < -50_000)
    await ann.play(view, "draw", "resign")
    for each in (ann, tab):
        await each.push("duel", lambda pushed: pushed["outcome"] == "lost")
    assert local.node.registries()["followed_duels"] == 0
