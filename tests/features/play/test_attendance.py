"""Leaving a game and coming back to one."""

import asyncio
from types import SimpleNamespace

from klondike.features.play import attendance
from tests.support.servers import eventually


async def attend(client, view, player):
    return await client.ask("attend", game=view["game"], player=player)


async def test_the_last_page_to_leave_pauses_the_game_and_the_first_back_resumes_it(either):
    tab = await either.client()
    other, watcher = await either.client(tab.token), await either.client()
    view = await tab.game(1, "draw")
    await watcher.ask("watch", game=view["game"])
    assert (await watcher.push("watchers"))["present"]
    await attend(other, view, "present")
    assert (await attend(tab, view, "away"))["status"] == "playing"
    left = await attend(other, view, "away")
    assert (left["status"], left["away"], left["board"]) == ("paused", True, None)
    assert (await tab.ask("list_games"))["games"][0]["board"] == view["board"]
    await watcher.push("watchers", lambda crowd: not crowd["present"])
    either.ahead_ms += 60_000
    back = await attend(tab, view, "present")
    assert (back["status"], back["elapsed_ms"]) == ("playing", left["elapsed_ms"])

    await tab.play(back, "pause")
    assert (await attend(tab, view, "present"))["status"] == "paused"
    await watcher.refused("forbidden", "attend", game=view["game"], player="away")


async def test_a_closed_page_pauses_as_of_its_closing_and_a_reload_pauses_nothing(local, monkeypatch):
    time_is_up = asyncio.Event()
    monkeypatch.setattr(attendance, "asyncio", SimpleNamespace(sleep=lambda seconds: time_is_up.wait()))
    tab = await local.client()
    reloaded, closed = await tab.game(1, "draw"), await tab.game(2, "draw")
    for view, player in (reloaded, "closing"), (reloaded, "present"), (closed, "closing"):
        await attend(tab, view, player)
    local.ahead_ms += 200_000
    time_is_up.set()
    paused = await tab.push("game", lambda view: view["away"])
    assert paused["game"] == closed["game"]
    assert paused["elapsed_ms"] < 100_000
    assert (await tab.ask("open_game", game=reloaded["game"]))["version"] == 2


async def test_a_page_on_another_node_keeps_the_game_going(start_local, postgres_url):
    home, away = await start_local(postgres_url), await start_local(postgres_url)
    tab = await home.client()
    view = await tab.game(1, "draw")
    await attend(await away.client(tab.token), view, "present")
    await eventually(lambda: home.node.play.viewers.count(view["game"], "present"))
    assert (await attend(tab, view, "away"))["status"] == "playing"


async def test_a_game_under_way_is_found_before_later_untouched_and_practice_games(either):
    player = await either.client()
    assert (await player.ask("find_game"))["game"] is None
    begun, lost = await player.game(7, "draw"), await player.game(7, "draw", "resign")
    await player.play(await player.ask("practice", game=lost["game"], attempt=1, version=2), "draw")
    await player.game(7)
    untouched = await player.game(7, draw=3)
    for wanted, game in ({}, begun), ({"deal": "007"}, begun), ({"deal": "7", "rules": {"draw": 3}}, untouched):
        found = await player.ask("find_game", **wanted)
        assert (found["game"], found["begun"]) == (game["game"], game is begun)
    assert (await player.ask("find_game", deal="8"))["game"] is None


async def test_a_deal_whose_opening_ace_played_itself_gives_way_to_a_game_under_way(either):
    player = await either.client()
    under_way = await player.game(7, "draw")
    either.ahead_ms += 1000
    opened = await player.game(80, {"do": "move", "card": "AC", "to": "f"})
    assert (await player.ask("find_game"))["game"] == under_way["game"]
    await player.play(opened, "draw")
    assert (await player.ask("find_game"))["game"] == opened["game"]
