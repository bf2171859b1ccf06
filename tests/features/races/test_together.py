import asyncio
import json
import re

import pytest

from klondike.features.deals.winnable import WinnableDeals
from klondike.features.races import feed
from klondike.game.race import COUNTDOWN_MS, LOBBY_IDLE_MS
from klondike.rules.deals import numbered
from klondike.runtime.limits import Limits
from klondike.store.queries import races
from tests.support.client import playing
from tests.support.lines import winning_line
from tests.support.postgres import Cluster, sql
from tests.support.servers import eventually, klondike


@pytest.fixture(autouse=True)
def races_on_deal_80(monkeypatch):
    async def take(*arguments):
        return numbered(80)

    monkeypatch.setattr(WinnableDeals, "take", take)


@pytest.fixture
async def nodes(start_local, database_url):
    """One node on SQLite, and two on PostgreSQL."""
    pair = [await start_local(database_url)] * 2
    if database_url.startswith("postgres"):
        pair[1] = await start_local(database_url)
    yield pair
    assert await pair[0].faults() == []


def pass_time(nodes, ms):
    for node in set(nodes):
        node.ahead_ms += ms


async def lobby(nodes, count=2, **options):
    racers = [await nodes[number % len(nodes)].client() for number in range(count)]
    race = (await racers[0].ask("race_create", **options))["race"]
    for each in racers[1:]:
        await each.ask("race_join", race=race)
    return race, racers


async def running(nodes, count=2, **options):
    race, racers = await lobby(nodes, count, **options)
    await racers[0].ask("race_start", race=race)
    pass_time(nodes, COUNTDOWN_MS)
    games = [(await each.ask("race_join", race=race))["game"] for each in racers]
    return race, racers, [await each.ask("open_game", game=game) for each, game in zip(racers, games, strict=True)]


def over(message):
    return message["state"] == "over"


async def test_a_watcher_follows_live_and_the_player_sees_how_many_watch(nodes):
    ann, bob = await nodes[0].client(), await nodes[1].client()
    view = await ann.game(1)
    moving = asyncio.create_task(ann.play(view, *["draw"] * 30))
    first = await bob.ask("watch", game=view["game"])
    view = await ann.play(await moving, "draw")
    assert (await bob.push("game", lambda each: each["version"] == 32))["board"] == view["board"]
    versions = [first["version"], *(push["version"] for push in bob.pushes if push["type"] == "game")]
    assert versions[1:] == sorted(set(versions[1:]))
    await bob.refused("forbidden", "play", **playing(view, "draw"))
    await ann.push("watchers", lambda each: each["count"] == 1)
    await bob.close()
    await ann.push("watchers", lambda each: each["count"] == 0)


async def test_a_move_between_a_watchers_snapshot_and_subscription_reaches_it(local, monkeypatch):
    ann, bob, note = await local.client(), await local.client(), local.node.deals.showings.note
    view = await ann.game(1)

    async def move_meanwhile(*arguments):
        await note(*arguments)
        await ann.play(view, "draw")

    monkeypatch.setattr(local.node.deals.showings, "note", move_meanwhile)
    assert (await bob.ask("watch", game=view["game"]))["version"] == 2


async def test_pushes_catch_up_after_the_listener_reconnects(start_local, postgres_url):
    ann, bob = await (await start_local(postgres_url)).client(), await (await start_local(postgres_url)).client()
    view = await ann.game(1)
    await bob.ask("watch", game=view["game"])
    listeners = "FROM pg_stat_activity WHERE query LIKE 'SELECT pg_notify%' AND datname = current_database()"
    await eventually(lambda: sql(postgres_url, f"SELECT 1 {listeners} HAVING count(*) = 2"))
    await sql(postgres_url, f"SELECT pg_terminate_backend(pid) {listeners}")
    await ann.play(view, "draw")
    await bob.push("game", lambda each: each["version"] == 2)


async def test_a_race_from_its_lobby_to_a_rematch(nodes):
    race, (ann, bob, cat) = await lobby(nodes, 3, public=True, minutes=5)
    stranger = await nodes[1].client()
    await eventually(lambda: has_lobby(stranger, race))
    await bob.refused("forbidden", "race_start", race=race)
    countdown = await ann.ask("race_start", race=race)
    pass_time(nodes, -60_000)  # The countdown outlasts these checks.
    assert (countdown["state"], countdown["game"], countdown["racers"][0]["status"]) == ("countdown", None, "waiting")
    assert (await bob.ask("list_games"))["games"] == []
    await stranger.refused("forbidden", "race_join", race=race)
    pass_time(nodes, 60_000)
    for node in nodes:
        node.node.races.feed.refresh(race)

    games = [(await each.push("race", lambda m: m["state"] == "running"))["game"] for each in (ann, bob, cat)]
    views = [await each.ask("open_game", game=game) for each, game in zip((ann, bob, cat), games, strict=True)]
    assert views[0]["board"] == views[1]["board"] == views[2]["board"]
    await bob.play(views[1], *winning_line(80))
    ahead = await ann.push("race", lambda m: m["game"] and m["racers"][1]["status"] == "won")
    assert [(each["foundation_cards"], each["down"], each["place"]) for each in ahead["racers"][:2]] == [
        (0, 21, None),
        (52, 0, 1),
    ]
    await cat.play(views[2], "draw")
    for each in (ann, cat):
        await each.ask("race_leave", race=race)

    end = await ann.push("race", over)
    assert [(each["place"], each["game"]) for each in end["racers"]] == list(zip((3, 1, 2), games, strict=True))
    assert not re.search(
        r'"[2-9TJQKA][CDHS]"', json.dumps([m for m in ann.pushes if m.get("game") != games[0] or m["type"] == "race"])
    )
    await stranger.ask("replay", game=games[1])
    for news in ahead, end:  # Bob played at a program's pace: he keeps his place, and it is no win.
        assert [each["program"] for each in news["racers"]] == [False, True, False]
    assert (await bob.ask("stats"))["races"] == {"run": 1, "won": 0}
    assert [(each["race"], each["place"]) for each in (await cat.ask("list_games"))["games"]] == [(race, 2)]
    one, other = await asyncio.gather(*(each.ask("race_rematch", race=race) for each in (ann, bob)))
    assert (one["race"], one["minutes"]) == (other["race"], 5)
    await cat.push("race", lambda m: m["rematch"] == one["race"])


ACE_HOME = {"do": "move", "card": "AC", "to": "f"}


@pytest.mark.parametrize(("line", "won"), [(["draw"], 0), ([ACE_HOME, "undo"], 1)])
async def test_first_place_is_a_win_only_if_a_card_went_home(nodes, line, won):
    _, (ann, bob), views = await running(nodes)
    await ann.play(views[0], *line, "resign")
    await bob.play(views[1], "resign")
    assert [each["place"] for each in (await ann.push("race", over))["racers"]] == [1, 2]
    assert [await nodes[0].node.store.read(races.record, each.player) for each in (ann, bob)] == [(1, won), (1, 0)]


async def test_racers_carry_their_high_point_on_every_node_and_after_a_restart(nodes):
    race, (ann, bob), views = await running(nodes)
    view = await ann.play(views[0], ACE_HOME, "undo", "draw")
    seen = (await bob.push("race", lambda m: m["racers"][0]["moves"] == view["moves"]))["racers"][0]
    assert (seen["foundation_cards"], seen["high"]["foundation_cards"], seen["high"]) == (0, 1, view["high"])
    for each in (ann, bob):
        await each.ask("race_leave", race=race)
    await ann.push("race", over)
    await ann.play(await ann.ask("open_game", game=view["game"]), "restart")
    assert (await bob.ask("race_open", race=race))["racers"][0]["high"] == view["high"]


async def test_a_rematch_waits_only_for_ones_own_game_and_the_race_still_ends(nodes):
    race, (ann, bob), views = await running(nodes)
    await ann.play(views[0], *winning_line(80))
    await bob.refused("illegal_action", "race_rematch", race=race)
    rematch = (await ann.ask("race_rematch", race=race))["race"]
    await bob.ask("race_leave", race=race, lobby_only=True)
    assert (await bob.ask("race_open", race=race))["racers"][1]["status"] == "playing"
    pass_time(nodes, 600_000)
    end = await bob.push("race", over)
    assert (end["rematch"], [each["place"] for each in end["racers"]]) == (rematch, [1, 2])


async def test_any_connection_that_follows_a_race_keeps_its_players_seat(nodes):
    race, (ann,) = await lobby(nodes, 1)
    bob = await nodes[0].client()
    tab = await nodes[1].client(bob.token)
    await tab.ask("race_open", race=race)
    await bob.ask("race_join", race=race)
    await tab.push("race", lambda m: m["joined"])
    await bob.ask("race_close", race=race)

    async def both_are_here():
        return [each["connected"] for each in (await ann.ask("race_open", race=race))["racers"]] == [True, True]

    await eventually(both_are_here)


async def has_lobby(client, race):
    return race in [each["race"] for each in (await client.ask("list_races"))["races"]]


async def test_until_a_race_is_over_its_deal_and_games_are_closed_even_to_who_has_finished(local):
    _, (ann, _), (own, rival) = await running([local])
    await ann.play(own, "draw", "resign")
    for kind, fields in [
        ("watch", {}),
        ("replay", {}),
        ("review", {"attempt": 1}),
        ("export", {}),
        ("practice", {"attempt": 1, "version": 1}),
    ]:
        for view in (own, rival):
            await ann.refused("forbidden", kind, game=view["game"], **fields)
    for kind in ("new_game", "leaderboard"):
        await ann.refused("forbidden", kind, deal=own["deal"])
    await ann.refused("illegal_action", "play", **playing(own | {"version": 3}, "restart"))
    assert (await ann.ask("popular_deals"))["deals"] == []


async def test_at_its_limit_a_race_ends_once_and_its_games_time_out(nodes):
    race, (ann, bob), views = await running(nodes)
    view = await bob.play(views[1], *winning_line(80)[:30])
    pass_time(nodes, 600_000)
    await ann.answer("play", **playing(views[0], "draw"))
    assert [each["place"] for each in (await ann.push("race", over))["racers"]] == [2, 1]
    ended = await bob.push("game", lambda each: each["status"] == "timed_out")
    assert (ended["moves"], ended["elapsed_ms"]) == (30, 600_000)
    assert (await ann.ask("open_game", game=views[0]["game"]))["moves"] == 0
    assert (await ann.ask("leaderboard", deal=view["deal"]))["entries"][0]["game"] == view["game"]
    await bob.play(await bob.ask("open_game", game=view["game"]), "restart")
    histories = await bob.ask("race_join", race=race)
    assert histories["deal"] == view["deal"]
    assert (histories["racers"][1]["status"], histories["racers"][1]["moves"]) == ("timed_out", 30)


async def test_a_start_that_is_sent_to_two_nodes_happens_once(nodes):
    race, (ann, _) = await lobby(nodes)
    await asyncio.gather(*(each.ask("race_start", race=race) for each in (ann, await nodes[1].client(ann.token))))
    pass_time(nodes, COUNTDOWN_MS)
    assert len((await ann.ask("list_games"))["games"]) == 1


async def test_a_racer_is_shown_as_away_and_comes_back(nodes):
    race, (ann, bob), views = await running(nodes)
    await bob.close()
    await ann.push("race", lambda m: m["state"] == "running" and not m["racers"][1]["connected"])
    assert (await (await nodes[0].client(bob.token)).ask("race_join", race=race))["game"] == views[1]["game"]


async def test_whoever_leaves_a_lobby_or_vanishes_from_it_loses_their_seat(nodes, monkeypatch):
    race, (ann, bob, cat, dan) = await lobby(nodes, 4)
    for racer in cat, dan:  # One on each node.
        await racer.push("race", lambda m: [each["connected"] for each in m["racers"]] == [True] * 4)
    assert (await ann.ask("race_leave", race=race))["host"] == bob.player
    monkeypatch.setattr(feed, "AWAY_MS", 300)
    await bob.close()
    await dan.close()
    await cat.push("race", lambda m: m["host"] == cat.player and len(m["racers"]) == 1)
    returned = [await nodes[0].client(each.token) for each in (ann, bob)]
    assert [(await each.ask("race_open", race=race))["dropped"] for each in returned] == [False, True]
    await cat.refused("illegal_action", "race_start", race=race)
    assert over(await cat.ask("race_leave", race=race))


async def test_a_lobby_holds_sixteen_and_expires_when_idle(local):
    race, racers = await lobby([local], 16)
    late = await local.client()
    assert not await has_lobby(late, race)
    assert "full" in (await late.refused("forbidden", "race_join", race=race))["message"]
    local.ahead_ms += LOBBY_IDLE_MS
    assert (await racers[0].push("race", over))["deal"] is None


async def test_a_player_hosts_only_so_many_lobbies(start_local):
    ann = await (await start_local(limits=Limits(lobbies=1))).client()
    assert (await ann.ask("race_create", id="same"))["race"] == (await ann.ask("race_create", id="same"))["race"]
    await ann.refused("rate_limited", "race_create")


async def test_a_deleted_racer_keeps_a_nameless_entry(nodes):
    _, (ann, bob), views = await running(nodes)
    await bob.play(views[1], "draw")
    await bob.ask("delete_me")
    await ann.play(views[0], "resign")
    end = await ann.push("race", over)
    assert [(each["player"]["name"], each["place"]) for each in end["racers"]] == [(ann.name, 2), (None, 1)]
    assert (await ann.ask("leaderboard", deal=end["deal"]))["entries"] == []


async def test_a_restart_of_postgres_in_mid_race_loses_no_acknowledged_move(start_server):
    async def draw_on(racer, view):
        while view["version"] < 60:
            reply = await racer.answer("play", id=f"draw {view['version']}", **playing(view, "draw"))
            if reply["type"] == "game":
                assert reply["version"] == view["version"] + 1
                view = reply
            else:
                refusals.append(reply["code"])
            await asyncio.sleep(0.02)
        return await racer.play(view, "resign")

    async with Cluster() as cluster:
        database, refusals = await cluster.new_database(), []
        race, racers = await lobby([await start_server(database), await start_server(database)])
        await racers[0].ask("race_start", race=race)
        games = [(await each.push("race", lambda m: m["game"]))["game"] for each in racers]
        views = [await each.ask("open_game", game=game) for each, game in zip(racers, games, strict=True)]
        racing = asyncio.gather(*map(draw_on, racers, views))
        await racers[0].push("race", lambda m: m["game"] and m["racers"][1]["moves"] >= 3)
        await cluster.stop()
        await eventually(lambda: refusals)
        await cluster.start()
        await racing
        for each in racers:
            assert [racer["moves"] for racer in (await each.push("race", over))["racers"]] == [59, 59]
        assert set(refusals) == {"unavailable"}
        assert (await klondike("check", "--database", database)).returncode == 0
