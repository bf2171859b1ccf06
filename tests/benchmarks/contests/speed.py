"""Dealing a duel among many recorded ones, a long ladder and table, and a mover's wait while a tournament closes."""

import asyncio
import time
from statistics import median

from tests.benchmarks.departures import meanwhile
from tests.benchmarks.load import DATABASES, Bot, crowd, disperse, empty, run, serving
from tests.benchmarks.scale import timed
from tests.benchmarks.seeding import scattered, seed, series

RECORDED, ENTRANTS, REPEATS = 100_000, 5000, 15
DAY = 86_400_000


def recorded(now):
    """As many players, each with a rating and a duel in draw 1. One duel in a hundred still waits for an opponent."""
    each, player = series(1, RECORDED), scattered("i")
    return [
        f"{each} INSERT INTO players (id, name, seen_at) SELECT {player}, 'Player ' || i, {2**42} FROM n",
        f"""{each} INSERT INTO ratings (player, draw, version, provisional, minus_rating, duels, won)
            SELECT {player}, 1, 2, 0, -1000 - i * 7919 % 1000, 1, 1 FROM n""",
        f"""{each} INSERT INTO deals (id, kind, cards, offered_until)
            SELECT {player}, 'secret', (SELECT min(cards) FROM deals),
                CASE WHEN i % 101 = 0 THEN {now + DAY} END FROM n""",
        f"""{each} INSERT INTO duels (id, player, draw, deal, starts_at, ends_at, ended_at, outcome,
                rating_before, rating, deviation, rated, performance, opponent, recorded)
            SELECT {player}, {player}, 1, {player}, 0, 0, i, 'won', 1500, 1500, 60, true,
                '{{"home_at":[1000],"moves":1}}', '{{}}', true FROM n""",
    ]


async def enter(port, tournament):
    """Every entrant is left in the middle of a round, which is the most that a close can have to do."""

    async def one_after_another(bot):
        for _ in range(ENTRANTS // len(bots)):
            await bot.ask("hello")
            bot.view = await bot.ask("tournament_play", tournament=tournament, round=1)
            for _ in range(3):
                await bot.move()

    bots = await crowd(port, 100, deal=False)
    await asyncio.gather(*map(one_after_another, bots))
    disperse(bots)


async def newcomers_duel(server, draw):
    client = await server.client()
    await asyncio.sleep(0.3 * (draw == 3))  # The stock of house games is made up meanwhile.
    return await timed(client, "duel", draw=draw)


async def measure(url):
    now = time.time_ns() // 10**6
    async with serving(url, settle=0) as server:
        ann = await server.client()
        duel = await ann.ask("duel")
        await asyncio.sleep(3)
        await ann.play(await ann.ask("open_game", game=duel["game"]), "draw", "resign")  # Last on the ladder.
        night = {
            "tournament": (await ann.ask("tournament_create", name="Big", deals=1, closes_at=now + DAY))["tournament"]
        }
        await enter(server.port, **night)
        await ann.ask("tournament_play", round=1, **night)
    await seed(url, *recorded(now))
    async with serving(url, settle=20) as server:
        ann = await server.client(ann.token)
        for name, once in {
            "ping": lambda: timed(ann, "ping"),
            "a duel against a recorded player": lambda: newcomers_duel(server, 1),
            "a duel against the house, none being near": lambda: newcomers_duel(server, 3),
            "the ladder": lambda: timed(ann, "ladder"),
            "a late page of it": lambda: timed(ann, "ladder", after="90000_0_-1100_a"),
            "the table": lambda: timed(ann, "tournament_table", programs=False, **night),
        }.items():
            print(f"    {name}: {median([await once() for _ in range(REPEATS)]):.1f} ms")
        mover = await Bot.join(server.port)
        await meanwhile(mover, "a move, idle", asyncio.sleep(3))
        await meanwhile(mover, "a move, closing", ann.ask("tournament_close", **night))
        await meanwhile(mover, "a move, while the CSV is made", ann.ask("tournament_csv", **night))


async def main():
    for database in DATABASES:
        print(f"{database}, {RECORDED:,} recorded duels and ratings, {ENTRANTS:,} entrants")
        async with empty(database) as url:
            await measure(url)


if __name__ == "__main__":
    run(main)
