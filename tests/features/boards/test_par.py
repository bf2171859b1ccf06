import asyncio
import json
import re

import msgspec
import pytest
from cachetools import LRUCache
from sqlalchemy import update

from klondike.engine.house import house_game
from klondike.game.state import HighPoint
from klondike.rules.deals import numbered, pack
from klondike.rules.options import Rules
from klondike.runtime.limits import Limits
from klondike.store.queries import deals
from tests.support import tables
from tests.support.boards import dealt, played
from tests.support.servers import eventually


@pytest.fixture
def jobs(local, monkeypatch):
    """The jobs that the solver was given. It answers each at once."""
    given = []

    async def run(_, __, cards, rules):
        given.append((cards, rules))
        await asyncio.sleep(0)
        return {1: (HighPoint(), [(0, 0, 0, 21)])}

    monkeypatch.setattr(local.node.context.quick_solver, "run", run)
    return given


async def test_the_par_is_each_house_players_result_and_shows_nobody_the_deal(local):
    ann = await local.client()
    par = await ann.ask("par", deal="080", rules={"draw": 3, "scoring": "vegas"})
    assert (par["deal"], par["rules"]) == ("80", {"draw": 3, "passes": 3})
    assert [mark["level"] for mark in par["marks"]] == [1, 2, 3, 4, 5]
    assert not re.search(r'"[2-9TJQKA][CDHS]"', json.dumps(par))

    game, acts = dealt(80, draw=3, passes=3), house_game(numbered(80), Rules(3, passes=3), 2)
    for act in acts:
        game = played(game, msgspec.to_builtins(act.action), after=act.ms - game.last.at)
    high = game.high
    figures = 2, high.foundation_cards == 52, high.foundation_cards, high.elapsed_ms, high.moves, high.score
    assert tuple(par["marks"][1].values()) == figures
    best = max(par["marks"], key=lambda mark: (mark["foundation_cards"], -mark["elapsed_ms"]))
    points = par["ghost"]["points"]
    assert (par["ghost"]["level"], points[0]) == (best["level"], [0, 0, 0, 21])
    assert max(points, key=lambda point: point[2])[:3] == [best["elapsed_ms"], best["moves"], best["foundation_cards"]]
    assert (await ann.ask("deal_info", deal="80"))["first_attempt"] == "ahead"
    assert (await ann.ask("leaderboard", deal="80", rules={"draw": 3, "passes": 3}))["total"] == 0


async def test_a_crowd_costs_one_job_and_the_least_used_par_is_forgotten(local, jobs, monkeypatch):
    monkeypatch.setattr(local.node.boards.pars, "_kept", LRUCache(2))
    ann, *others = [await local.client() for _ in range(4)]
    await asyncio.gather(*(each.ask("par", deal="1") for each in others))
    for deal, rules in ("2", {}), ("1", {"scoring": "timed"}), ("1", {"draw": 3}), ("1", {}), ("2", {}):
        await ann.ask("par", deal=deal, rules=rules)
    assert jobs == [(numbered(deal), Rules(draw)) for deal, draw in [(1, 1), (2, 1), (1, 3), (2, 1)]]
    assert len(local.node.boards.pars) == 2


async def test_a_closed_deal_has_no_par_even_if_one_is_kept(local, jobs):
    ann, bob = await local.client(), await local.client()
    await ann.refused("forbidden", "par", deal="daily-2999-01-01")
    await ann.refused("not_found", "par", deal="nonesuch")
    assert jobs == []
    await local.store.write(deals.add, deals.Deal("closedsoon12", "secret", pack(numbered(1))))
    await ann.ask("par", deal="closedsoon12")
    await local.store.write(lambda db: db.execute(update(tables.deals).values(tournament="stillrunning")))
    await bob.refused("forbidden", "par", deal="closedsoon12")


async def test_a_busy_solver_delays_no_board_and_gives_no_marks_once_its_queue_is_full(start_local):
    server = await start_local(limits=Limits.lifted()._replace(solver_jobs=1))
    ann, solver = await server.client(), server.node.context.quick_solver
    await solver._turns.take("")
    waiting = await ann.send("par", deal="1")
    await eventually(lambda: len(solver) == 1)
    assert (await ann.ask("leaderboard", deal="1"))["total"] == 0
    assert (await ann.ask("par", deal="2"))["marks"] is None
    await ann.ask("cancel", request=waiting)
    assert (await ann.reply(waiting))["code"] == "cancelled"
    assert len(server.node.boards.pars) == 0
