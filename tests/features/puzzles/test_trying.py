import asyncio
import re

import pytest
from sqlalchemy import select

from klondike.game import puzzle as puzzle_rules
from klondike.game.puzzle import Puzzle
from klondike.store.upkeep import audit
from tests.support import tables
from tests.support.client import playing
from tests.support.damage import garbling, losing, tamper
from tests.support.moderators import PASSWORD, account
from tests.support.nodes import DAY
from tests.support.puzzles import cut, finish, seeded, solution, solve, store, with_a_wrong_move


async def rows(server, table):
    return set(await server.store.read(lambda db: db.execute(select(table)).all()))


async def test_solving_raises_the_player_and_lowers_the_puzzle_as_a_rebuild_does(either):
    (id,) = await store(either, found := cut(3))
    ann = await either.client()
    puzzle = await ann.ask("puzzle", draw=3)
    assert (puzzle["puzzle"], puzzle["state"], puzzle["solution"], puzzle["debrief"]) == (id, "open", None, None)
    assert (*puzzle["board"]["waste"], *puzzle["stock"]) == found.board.talon

    view = await ann.play(await ann.ask("open_game", game=puzzle["game"]), *(line := await solution(either, puzzle)))
    over = await ann.ask("puzzle_open", puzzle=id)
    assert (view["status"], over["state"], over["solution"]) == ("solved", "solved", list(line))
    assert over["debrief"]["boards"][-1] == view["board"]
    assert over["rating"]["after"] > over["rating"]["before"] == puzzle["rating"]["before"]
    assert (await either.store[Puzzle].fresh(id)).rating.points < found.seed

    derived = tables.puzzles, tables.puzzlers, tables.puzzle_tries
    live = [await rows(either, table) for table in derived]
    await tamper(either, *(f"DELETE FROM {table.name}" for table in derived))
    await either.store.write(audit.rebuild)
    assert [await rows(either, table) for table in derived] == live


@pytest.mark.parametrize("how", ["a wrong move", "undo", "resign", "restart"])
async def test_a_try_fails_at_once_and_only_the_first_is_rated(local, how):
    found, wrong = with_a_wrong_move(3)
    await store(local, found)
    ann = await local.client()
    puzzle = await ann.ask("puzzle", draw=3)
    over = await finish(ann, puzzle, *{"a wrong move": wrong, "undo": ["draw", "undo"]}.get(how, [how]))
    assert over["state"] == "failed"
    assert over["rating"]["after"] < over["rating"]["before"]
    assert await finish(ann, puzzle, "restart", *over["solution"]) | {"re": ""} == over | {"re": ""}
    assert (await ann.ask("open_game", game=puzzle["game"]))["status"] == "solved"
    assert await local.faults() == []


async def test_a_puzzle_is_no_solo_game_and_names_no_hidden_card(local):
    await store(local, found := cut(1))
    ann, bob = await local.client(), await local.client()
    puzzle = await ann.ask("puzzle")
    view = await ann.play(await ann.ask("open_game", game=(game := puzzle["game"])), "draw")
    assert (await ann.ask("find_game"))["game"] is None
    for action in ({"do": "hint"}, {"do": "hint", "fair": True}, "pause"):
        await ann.refused("illegal_action", "play", **playing(view, action))
    await ann.play(view, "resign")
    for kind, fields in {"review": {}, "export": {}, "practice": {"version": 1}}.items():
        await ann.refused("forbidden", kind, game=game, attempt=1, **fields)
    for kind in ("watch", "replay"):
        await bob.refused("forbidden", kind, game=game)
    for kind in ("new_game", "leaderboard"):
        await ann.refused("not_found", kind, deal=view["deal"])
    await bob.refused("not_found", "puzzle_open", puzzle=puzzle["puzzle"])
    assert (await ann.ask("list_games"))["games"] == []
    assert await ann.ask("stats") | {"re": ""} == await bob.ask("stats") | {"re": ""}
    assert await rows(local, tables.results) == await rows(local, tables.entries) == set()

    data = await ann.ask("my_data")
    assert data["puzzles"]["score"] == {"solved": 0, "tried": 1}
    assert [(len(each["actions"]), each["puzzle"]["solved"]) for each in data["games"]] == [(2, False)]
    named = set(re.findall(r'"([A2-9TJQK][CDHS])"', "".join(ann.frames + bob.frames)))
    assert named.isdisjoint(card for down in found.board.down for card in down)


async def test_a_player_meets_the_nearest_and_none_twice(either):
    near = await store(either, *seeded(1200, 1200, 1200))
    far = await store(either, *seeded(3500))
    ann, met = await either.client(), []
    for _ in range(5):
        met.append((await finish(ann, await ann.ask("puzzle"), "resign"))["puzzle"])
    assert (set(met[:3]), met[3:4]) == (set(near), far)
    assert met[4] not in near + far  # The engine has cut one for her.


async def test_a_theme_has_an_open_puzzle_of_its_own(local):
    (order,) = await store(local, *seeded(1200, themes=("order",)))
    (king,) = await store(local, *seeded(3000, themes=("split", "king")))
    ann = await local.client()
    wishes = {}, {"theme": "king"}, {"theme": "split"}, {"draw": 1}
    assert [(await ann.ask("puzzle", **wish))["puzzle"] for wish in wishes] == [order, king, king, order]
    await ann.refused("bad_request", "puzzle", theme="shift", draw=1)
    shift = await finish(ann, await ann.ask("puzzle", theme="shift"), "resign")
    assert (shift["draw"], "shift" in shift["debrief"]["themes"]) == (3, True)
    assert (await ann.ask("puzzle_stats"))["themes"]["shift"] == {"solved": 0, "tried": 1}


async def test_a_streak_gets_harder_until_the_first_miss(local):
    await store(local, *seeded(700, 810, 820, 1000, 1010, 1500))
    ann, ratings = await local.client(), []
    for length in range(3):
        puzzle = await ann.ask("puzzle_streak")
        assert puzzle["streak"] == length
        assert (await ann.ask("puzzle_streak", draw=3))["puzzle"] == puzzle["puzzle"]
        ratings.append((await solve(local, ann, puzzle))["debrief"]["rating"])
    miss = await finish(ann, await ann.ask("puzzle_streak"), "resign")
    again = await finish(ann, await ann.ask("puzzle_streak"), "resign")
    assert [*ratings, miss["debrief"]["rating"], again["debrief"]["rating"]] == [810, 1000, 1010, 1500, 820]
    stats = await ann.ask("puzzle_stats")
    assert (miss["streak"], stats["streak"], stats["best_streak"]) == (3, 0, 3)


async def test_two_nodes_give_two_tabs_one_puzzle_and_everyone_one_daily(start_local, postgres_url):
    nodes = [await start_local(postgres_url) for _ in range(2)]
    await store(nodes[0], *seeded(1200, 1200, 1200))
    ann = await nodes[0].client()
    tab, bob = await nodes[1].client(ann.token), await nodes[1].client()
    first, second = await asyncio.gather(ann.ask("puzzle"), tab.ask("puzzle"))
    assert first["game"] == second["game"]
    await solve(nodes[1], tab, second)
    assert (await ann.ask("puzzle_open", puzzle=first["puzzle"]))["state"] == "solved"

    today = {"today": (await ann.ask("daily"))["today"]}
    dailies = await asyncio.gather(ann.ask("puzzle_daily", **today), bob.ask("puzzle_daily", **today))
    assert dailies[0]["board"] == dailies[1]["board"]
    await asyncio.gather(solve(nodes[0], ann, dailies[0]), finish(bob, dailies[1], "resign"))
    assert (await nodes[0].store[Puzzle].fresh(dailies[0]["puzzle"])).last.version == 3
    assert await nodes[0].faults() == []


async def test_the_daily_puzzle_is_tried_once_on_its_day_and_dealt_in_no_other_way(local):
    local.skip_to_noon()
    ann, bob = await local.client(), await local.client()
    daily = await solve(local, ann, await ann.ask("puzzle_daily"))
    assert (await ann.ask("puzzle_daily"))["state"] == (await ann.ask("puzzle_stats"))["daily"] == "solved"
    assert (await bob.ask("puzzle", draw=daily["draw"]))["puzzle"] != daily["puzzle"]
    await ann.refused("forbidden", "puzzle_daily", today="2999-01-01")
    local.ahead_ms += 2 * DAY
    await bob.refused("forbidden", "puzzle_daily", today=daily["day"])
    assert (await ann.ask("puzzle_stats"))["daily"] is None


async def test_a_resend_gets_the_same_puzzle_even_once_it_has_ended(local):
    await store(local, *seeded(1200, 1200))
    ann = await local.client()
    over = await finish(ann, await ann.ask("puzzle", id="once"), "resign")
    assert (await ann.ask("puzzle", id="once"))["game"] == over["game"]


async def test_a_puzzles_rating_stands_after_enough_tries(local, monkeypatch):
    monkeypatch.setattr(puzzle_rules, "RATED_TRIES", 2)
    (id,) = await store(local, cut(1))
    for client in [await local.client() for _ in range(3)]:
        over = await finish(client, await client.ask("puzzle"), "resign")
        assert over["rating"]["after"] < over["rating"]["before"]
    assert (await local.store[Puzzle].fresh(id)).last.version == 3


@pytest.mark.parametrize("has_tried", [False, True])
async def test_a_guests_puzzles_come_along_and_displace_nothing(either, has_tried):
    await store(either, *seeded(*[1200] * 4))
    ann, guest = await account(either, "Ann"), await either.client()
    own = await finish(ann, await ann.ask("puzzle", draw=3), "resign") if has_tried else None
    solved = await solve(either, guest, await guest.ask("puzzle"))
    begun = await guest.ask("puzzle")
    await guest.sign_in("Ann", PASSWORD)

    stats = await ann.ask("puzzle_stats")
    assert (stats["rating"], stats["solved"]) == ((own or solved)["rating"]["after"], 1)
    assert (await ann.ask("puzzle"))["game"] == begun["game"]
    rating = (await solve(either, guest, begun))["rating"]
    assert (rating["after"] == rating["before"]) == has_tried
    later = {(await finish(ann, await ann.ask("puzzle"), "resign"))["puzzle"] for _ in range(3)}
    assert later.isdisjoint([solved["puzzle"], begun["puzzle"]])
    await ann.ask("puzzle")
    assert await either.faults() == []

    await ann.ask("delete_me", password=PASSWORD)
    assert {row.stream.split("/")[0] for row in await rows(either, tables.events)} == {"puzzle"}
    assert await rows(either, tables.puzzle_tries) == await rows(either, tables.puzzlers) == set()


@pytest.mark.parametrize("lost", ["game", "puzzle"])
async def test_a_lost_game_or_puzzle_costs_no_rating_and_check_reports_it(local, lost):
    await store(local, *seeded(1200, 1200))
    ann = await local.client()
    first = await ann.ask("puzzle")
    await tamper(local, garbling(f"{lost}/{first[lost]}"))
    second = await ann.ask("puzzle")
    assert (second["puzzle"] != first["puzzle"], second["rating"]) == (True, first["rating"])
    assert [first[lost] in fault for fault in await local.faults()] == [True]


async def test_check_finds_a_players_lost_log(local):
    await store(local, cut(1))
    ann = await local.client()
    await ann.ask("puzzle")
    await tamper(local, losing(f"'puzzler/{ann.player}'"), "DELETE FROM puzzlers")
    assert [f"puzzler/{ann.player} is missing" in fault for fault in await local.faults()] == [True]
