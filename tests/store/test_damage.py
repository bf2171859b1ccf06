"""One damaged stream costs that stream alone."""

import pytest

from klondike.game.race import LOBBY_IDLE_MS
from klondike.store.queries import players, races
from klondike.store.upkeep import audit
from tests.features.races.test_together import lobby, over, races_on_deal_80, running  # noqa: F401
from tests.support.client import playing
from tests.support.contests import announce, deal_known_cards, duel_to, round_to
from tests.support.damage import cutting, garbling, losing, tamper
from tests.support.servers import eventually


async def has_no_open_race(server):
    await server.node.races.endings.sweep()
    return not await server.store.read(races.due, 2**60)


async def test_a_player_with_a_damaged_history_does_all_else(start_local, database_url, caplog):
    server = await start_local(database_url)
    ann, bob = await server.client(), await server.client()
    await bob.ask("register", name="Bob", password="correct horse")
    first, bobs = await ann.game(1, "draw", "resign"), await bob.game(1, "draw", "resign")
    own = f"player/{ann.player}/1"
    await tamper(server, f"UPDATE events SET format = 99 WHERE stream = '{own}' AND version = 1")
    board = (await bob.ask("leaderboard", deal="1"))["entries"]

    await ann.game(1, {"do": "move", "card": "AH", "to": "f"}, "restart", "draw", "resign")
    for kind in ("game_info", "replay", "export"):
        await ann.ask(kind, game=first["game"])
    await ann.ask("replay", game=bobs["game"])
    assert (await ann.ask("deal_info", deal="1"))["first_attempt"] == "spent"
    assert (await ann.ask("leaderboard", deal="1"))["entries"] == board
    assert [len((await ann.ask(kind))["games"]) for kind in ("list_games", "my_data")] == [2, 2]
    assert caplog.text.count(f"The log of {own} is damaged") == 1

    await tamper(server, "UPDATE events SET format = 1")
    assert (await server.store.write(audit.rebuild)).faults == []
    assert (await ann.ask("leaderboard", deal="1", board="best"))["own"]["foundation_cards"] == 1

    await tamper(server, garbling(own))
    await ann.sign_in("Bob", "correct horse")
    await ann.ask("delete_me", password="correct horse")
    assert (await server.faults(), await server.store.read(players.leaving, 9)) == ([], [])


async def test_no_move_papers_over_a_log_that_was_cut_short(local):
    view = await (ann := await local.client()).game(1, "draw", "draw")
    await tamper(local, "DELETE FROM events WHERE stream LIKE 'game/%' AND version = 3")
    await ann.refused("damaged", "open_game", game=view["game"])
    await ann.refused("damaged", "play", **playing(view | {"version": 2}, "draw"))
    assert await local.faults() == [f"The log of game/{view['game']} ends at event 2, behind its row at 3."]
    await tamper(local, losing(f"'game/{view['game']}'"))
    await ann.refused("damaged", "attend", game=(await ann.ask("find_game"))["game"])


async def test_nor_does_a_duel_or_a_round(local):
    ann = await deal_known_cards(local).client()
    await duel_to(local, ann, 0)
    night, closed = await announce(local, ann), await announce(local, ann)
    await round_to(local, ann, night, 1, 0)
    await ann.ask("tournament_close", tournament=closed)
    streams = f"duellist/{ann.player}", f"tournament/{closed}", f"entrant/{ann.player}/{night}"
    await tamper(local, *(cutting(f"'{stream}'") for stream in streams))

    await ann.refused("damaged", "duel")
    await ann.refused("damaged", "tournament_close", tournament=closed)
    await ann.refused("damaged", "tournament_play", tournament=night, round=2)
    assert (await ann.ask("tournament_close", tournament=night))["state"] == "over"
    await ann.game(1, "draw")
    assert sorted(fault.split()[3] for fault in await local.faults()) == sorted(streams)


@pytest.mark.parametrize(
    "damage",
    [
        garbling("player/PLAYER/%"),
        garbling("game/GAME"),
        "DELETE FROM events WHERE stream = 'game/GAME'",
        "DELETE FROM events WHERE stream = 'game/GAME' AND version = 2",
        "DELETE FROM games WHERE id = 'GAME'",
    ],
)
async def test_a_race_ends_beside_one_racers_damage(local, caplog, damage):
    race, (ann, bob), views = await running([local])
    await ann.play(views[0], "draw")
    await bob.play(views[1], "draw")
    await tamper(local, damage.replace("PLAYER", ann.player).replace("GAME", views[0]["game"]))
    if "player/" in damage:
        local.ahead_ms += 3_600_000
        await local.node.races.endings.sweep()
    else:
        await ann.ask("race_leave", race=race)
        await bob.ask("race_leave", race=race)
    places = {each["player"]["id"]: each["place"] for each in (await bob.push("race", over))["racers"]}
    assert places[bob.player] == (2 if "player/" in damage else 1)  # A full tie goes by arrival.
    assert "klondike check" in caplog.text
    assert (await bob.ask("stats"))["races"]["run"] == 1


@pytest.mark.parametrize("damage", [garbling("race/%"), "DELETE FROM events WHERE stream LIKE 'race/%'"])
async def test_a_damaged_race_holds_up_nobody(start_local, database_url, caplog, damage):
    server = await start_local(database_url)
    await (await server.client()).ask("register", name="Eve", password="correct horse")
    _, (ann, bob, cat), views = await running([server], 3)
    _, (dan, _) = await lobby([server])
    await tamper(server, damage)
    await ann.play(views[0], "draw")
    await bob.ask("delete_me")
    await dan.ask("delete_me")
    await cat.sign_in("Eve", "correct horse")
    assert await server.store.read(players.leaving, 9) == []

    server.ahead_ms += LOBBY_IDLE_MS
    await eventually(lambda: has_no_open_race(server))
    view = await ann.ask("open_game", game=views[0]["game"])
    assert (view["status"], (await ann.ask("list_races"))["own"]) == ("timed_out", [])
    await ann.play(view, "restart", "draw")
    assert "The log of race/" in caplog.text
    assert all("race/" in fault for fault in await server.faults())
