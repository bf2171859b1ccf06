"""Duels and tournaments on a `LocalServer`, on deals whose cards the test knows."""

import asyncio

from klondike.game.duellist import Duellist, DuelTally, MergedIn
from klondike.game.rating import Rating
from klondike.rules.deals import numbered
from klondike.runtime import jobs
from tests.support import nodes
from tests.support.lines import WINNABLE, winning_line
from tests.support.moderators import account

WIN = winning_line(WINNABLE[1][0])


def deal_known_cards(server):
    """Every winnable deal is then the one that `WIN` wins, and jobs run on the spot."""

    async def run(player, job, *arguments):
        return numbered(WINNABLE[1][0]) if job is jobs.winnable_deal else job(*arguments)

    context = server.node.context
    context.quick_solver.run = context.slow_solver.run = run
    return server


def stop_the_clock(server, monkeypatch):
    """It then moves only with `ahead_ms`."""
    start = nodes.wall_clock()
    monkeypatch.setattr(nodes, "wall_clock", lambda: start)
    return server


async def send_home(server, client, view, cards, pace_ms=400):
    """Follows `WIN` until so many cards are home, at the pace of a quick person."""
    for action in WIN[view["moves"] :]:
        if view["high"]["foundation_cards"] >= cards:
            break
        server.ahead_ms += pace_ms
        view = await client.play(view, action)
    return view


async def give_up_with(server, client, view, cards, **pace):
    view = await send_home(server, client, view, cards, **pace)
    return view if view["status"] == "won" else await client.play(view, "resign")


async def begin_duel(server, client):
    duel = await client.ask("duel", draw=1)
    server.ahead_ms += 3000
    return duel, await client.ask("open_game", game=duel["game"])


async def duel_to(server, client, cards, **pace):
    duel, view = await begin_duel(server, client)
    await give_up_with(server, client, view if cards else await client.play(view, "draw"), cards, **pace)
    return await client.ask("duel_open", duel=duel["duel"])


async def announce(server, client, deals=2, hours=1, **fields):
    fields = {"name": "Club night", "deals": deals, "closes_at": server.now() + hours * 3_600_000} | fields
    return (await client.ask("tournament_create", **fields))["tournament"]


async def round_to(server, client, tournament, number, cards, **pace):
    view = await client.ask("tournament_play", tournament=tournament, round=number)
    return await give_up_with(server, client, view, cards, **pace)


async def settled(server, name, points=1500):
    """An account whose rating in draw 1 is no longer provisional, so that its duels against the house are recorded."""
    client = await account(server, name)
    past = MergedIn({1: DuelTally(Rating(points, 80), drawn=30)})
    await server.store.log.append(server.node.context.evolve(Duellist, client.player, None, past))
    return client


async def begin_race(server, host, *others, **fields):
    """Returns its id, and each racer's opening view."""
    race = (await host.ask("race_create", **fields))["race"]
    for each in others:
        await each.ask("race_join", race=race)
    await host.ask("race_start", race=race)
    server.ahead_ms += 3000
    games = [(each, (await each.ask("race_open", race=race))["game"]) for each in (host, *others)]
    return race, [await each.ask("open_game", game=game) for each, game in games]


async def begin_live_duel(server, one, other):
    """Returns each player's opening view."""
    duels = await asyncio.gather(one.ask("seek"), other.ask("seek"))
    assert [duel["live"] for duel in duels] == [True, True]
    server.ahead_ms += 3000
    return [await each.ask("open_game", game=duel["game"]) for each, duel in zip((one, other), duels, strict=True)]
