"""Reading a game's past costs what is read, however many ask."""

import asyncio
import json

import pytest

from klondike.features.history import outlines, own_data
from klondike.features.history.imports import import_game
from klondike.game.actions import Resign, Restart, Undo
from klondike.game.events import Practice
from klondike.game.state import Game
from klondike.rules.steps import DRAW
from klondike.store import budget
from klondike.store.kinds import Kind, read_stream
from klondike.store.streams.games import GAMES
from tests.support.long_games import stored_game
from tests.support.servers import eventually

LONG = [DRAW] * 1498 + [Resign()]


@pytest.fixture
def decoded(monkeypatch):
    """The version of each event of a game that has been decoded."""
    versions, record = [], Kind.record

    def counted(kind, stored):
        if kind is GAMES:
            versions.append(stored[0])
        return record(kind, stored)

    monkeypatch.setattr(Kind, "record", counted)
    return versions


async def test_a_page_costs_a_page_and_the_final_line_spans_pages(local, decoded):
    ann = await local.client()
    game = await stored_game(local.store, ann.player, [*[DRAW] * 600, *[Undo()] * 400, Restart(), *[DRAW] * 498])
    await ann.ask("replay", game=game)
    assert len(decoded) == 1500 + 250
    decoded.clear()
    steps = await ann.pages("replay", "steps", game=game)
    assert decoded == [step["version"] for step in steps] == [*range(1, 1501)]
    assert [step["version"] for step in steps if step["final"]] == [*range(1, 202), *range(1002, 1501)]
    assert await ann.pages("replay", "steps", game=game, attempt=2, after=7) == steps[1001:]
    assert await ann.pages("replay", "steps", game=game, after=1500) == []
    await ann.play(steps[-1]["view"], "undo")
    decoded.clear()
    last = await ann.pages("replay", "steps", game=game, after=1498)
    assert ([step["final"] for step in last], len(decoded)) == ([True, False, False], 1 + 51)


@pytest.mark.parametrize("kind", ["progress", "game_info"])
async def test_a_crowd_folds_a_long_game_once(either, decoded, kind):
    clients = [await either.client() for _ in range(8)]
    game = await stored_game(either.store, clients[0].player, LONG)
    await asyncio.gather(*(client.ask(kind, game=game) for client in clients))
    assert len(decoded) == 1500


async def test_long_readings_wait_unloaded_and_in_turns_while_a_short_one_passes(local, decoded):
    ann, bob = await local.client(), await local.client()
    games = [await stored_game(local.store, player.player, LONG) for player in (ann, ann, ann, ann, bob)]
    short, queue, order = await bob.game(2, "draw"), local.store.budget, []

    async def read(client, kind, game, **fields):
        await client.ask(kind, game=game, **fields)
        order.append(kind)

    asked = [(ann, "progress"), (ann, "game_info"), (ann, "replay"), (ann, "export"), (bob, "open_game")]
    async with queue.turn(budget.SHORT + 1):
        tasks = []
        for (client, kind), game in zip(asked, games, strict=True):
            tasks.append(asyncio.create_task(read(client, kind, game)))
            await eventually(lambda: len(queue) == len(tasks))
        assert decoded == []
        await (await local.client()).ask("replay", game=short["game"])
    await asyncio.gather(*tasks)
    assert (order.index("open_game") < order.index("replay"), len(queue)) == (True, 0)


async def test_outlines_are_kept_within_a_weight(start_local, monkeypatch):
    monkeypatch.setattr(outlines, "OUTLINED_EVENTS", 250)
    local = await start_local()
    ann = await local.client()
    for _ in range(4):
        await ann.ask("progress", game=await stored_game(local.store, ann.player, [DRAW] * 100))
    assert local.node.registries()["outlines"] == 2


async def test_a_page_of_ones_data_ends_by_its_events(local, monkeypatch):
    monkeypatch.setattr(own_data, "EVENTS_PER_PAGE", 150)
    ann = await local.client()
    games = {await stored_game(local.store, ann.player, [DRAW] * 100) for _ in range(4)}
    assert len((await ann.ask("my_data"))["games"]) == 2
    found = await ann.pages("my_data", "games")
    assert sorted((each["info"]["game"], len(each["actions"])) for each in found) == sorted((id, 100) for id in games)


async def test_practice_stores_a_position_and_exports_the_way_there(either):
    ann = await either.client()
    game = await stored_game(either.store, ann.player, LONG, practice=Practice((DRAW,) * 3, 0))
    for version in (1400, 1, 3):
        first = await ann.ask("practice", game=game, attempt=1, version=version)
        last = await ann.play(first, "auto_move" if version == 1 else "draw", "draw", "resign")
        game = last["game"]
    (dealt, *_) = await either.store.read(read_stream, GAMES.prefix + game)
    assert len(dealt.body) < 900
    text = (await ann.ask("export", game=game))["text"]
    assert json.loads(text.splitlines()[0])["start"][:1402] == [{"do": "draw"}] * 1402
    imported = await import_game(either.node.context, text.encode(), ann.player)
    steps = await ann.pages("replay", "steps", game=imported.id)
    for view, step in ((first, steps[0]), (last, steps[-1])):
        assert all(view[name] == step["view"][name] for name in ("board", "score", "pass", "practice"))


async def test_a_practice_game_from_anothers_start_leads_to_the_same_source(local):
    ann = await local.client()
    one = await ann.ask("practice", game=(await ann.game(1, "draw", "resign"))["game"], attempt=1, version=2)
    await ann.play(one, "draw", "resign")
    two = await ann.ask("practice", game=one["game"], attempt=1, version=1)
    first, second = (local.store[Game].peek(view["game"]).dealt.practice for view in (one, two))
    assert (first, first.depth) == (second, 1)


@pytest.mark.parametrize(
    "start",
    [
        '{"steps":[{"do":"draw"}],"points":5}',
        '{"points":5,"board":{"down":[[]],"up":[["KS"]],"talon":["QS"],"turned":1,'
        '"foundations":["JS","KH","KD","KC"],"trip":1},"source":{"game":"g","version":9,"depth":8}}',
    ],
)
def test_both_stored_forms_of_a_practice_game_open(start):
    cards = "".join(rank + suit for rank in "A23456789TJQK" for suit in "CDHS")
    body = f'{{"type":"dealt","player":"p","deal":"1","cards":"{cards}","rules":{{"draw":1}},"practice":{start}}}'
    game = GAMES.fold("id", [(1, 0, 1, body, None)])
    assert (game.score, game.board.waste) == (5, ("QS",) if "board" in start else ("8C",))
