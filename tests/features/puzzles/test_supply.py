import asyncio

from klondike.features.puzzles import supply
from klondike.game.puzzle import Puzzle
from klondike.runtime import jobs
from klondike.store.queries import puzzles
from tests.support import tables
from tests.support.nodes import DAY
from tests.support.puzzles import cut, finish


def cutting_anything(server, monkeypatch):
    """Each job gives a puzzle at once. Returns the list of the jobs."""
    asked = []

    async def run(player, job, *arguments):
        asked.append((job, *arguments))
        return [cut(arguments[0])] if job is jobs.engine_puzzles else cut(arguments[1])

    monkeypatch.setattr(server.node.context.slow_solver, "run", run)
    return asked


async def stored_deals(server):
    ids = await server.store.read(lambda db: db.scalars(tables.puzzles.select()).all())
    return sorted([(await server.store[Puzzle].get(id)).cut.deal for id in ids])


async def test_only_games_on_open_deals_are_cut_and_each_deal_once(local, monkeypatch):
    local.skip_to_noon()
    ann = await local.client()
    past = f"daily-{(await ann.ask('daily'))['today']}"
    local.ahead_ms += 2 * DAY
    secret = (await ann.ask("new_game"))["deal"]
    for deal in (7, 7, past, f"daily-{(await ann.ask('daily'))['today']}", secret):
        await ann.game(deal, "draw", "resign")
    asked = cutting_anything(local, monkeypatch)
    await local.node.puzzles.supply.cut_players_games()
    await ann.game(7, "draw", "resign")
    await local.node.puzzles.supply.cut_players_games()
    assert await stored_deals(local) == ["7", past]
    assert [len(boards) for _, boards, _ in asked] == [2, 2]


async def test_more_are_cut_when_a_player_runs_short_but_only_while_there_is_room(local, monkeypatch):
    for name, value in {"STOCK": 1, "TOP_UP": 2, "MOST_STORED": 3}.items():
        monkeypatch.setattr(supply, name, value)
    asked, ann = cutting_anything(local, monkeypatch), await local.client()
    for _ in range(3):
        await finish(ann, await ann.ask("puzzle"), "resign")
        while len(local.node.context.tasks):
            await asyncio.sleep(0.01)
    assert (len(asked), await local.store.read(puzzles.count, 1)) == (2, 3)
