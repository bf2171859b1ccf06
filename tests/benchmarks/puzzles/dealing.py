"""Dealing a puzzle among 100,000. Exits with 1 if dealing takes over 50 ms."""

import sys
import time
from statistics import median

from tests.benchmarks.load import DATABASES, empty, run, serving
from tests.benchmarks.seeding import scattered, seed, series
from tests.support.puzzles import finish

STORED, TRIED, REPEATS, MOST_MS = 100_000, 5000, 30, 50


def copies(real, veteran):
    """Of one real puzzle in each draw, rated 800 to 2200. The veteran has tried those nearest to their rating."""
    each, id = series(1, STORED), scattered("i")
    source = f"'puzzle/' || CASE WHEN i % 2 = 0 THEN '{real[1]}' ELSE '{real[3]}' END"
    return [
        f"""{each} INSERT INTO events (stream, version, at, format, body)
            SELECT 'puzzle/' || {id}, 1, at, format, body FROM n JOIN events ON stream = {source} AND version = 1""",
        f"""{each} INSERT INTO puzzles (id, version, daily, draw, rating, themes)
            SELECT {id}, 1, false, 1 + i % 2 * 2, 800 + i * 7919 % 1401,
                CASE WHEN i % 11 = 0 THEN 4 ELSE 1 END FROM n""",
        f"""INSERT INTO puzzle_tries (game, player, puzzle, started_at, ended_at, solved, moves,
                rating_before, rating, puzzle_rating)
            SELECT id, '{veteran}', id, 0, 0, true, 2, 1200, 1200, rating
            FROM puzzles WHERE draw = 1 ORDER BY abs(rating - 1200) LIMIT {TRIED}""",
    ]


async def measure(url):
    async with serving(url, settle=0) as server:
        ann, veteran = await server.client(), await server.client()
        over = {draw: await finish(ann, await ann.ask("puzzle", draw=draw), "resign") for draw in (1, 3)}
    await seed(url, *copies({draw: each["puzzle"] for draw, each in over.items()}, veteran.player))
    medians = []
    async with serving(url, settle=0) as server:
        for name, (token, kind, fields) in {
            "a newcomer": (None, "puzzle", {"draw": 3}),
            "by theme": (None, "puzzle", {"theme": "king"}),
            "a streak": (None, "puzzle_streak", {}),
            f"after {TRIED:,} tries": (veteran.token, "puzzle", {}),
        }.items():
            client, times = await server.client(token), []
            for number in range(REPEATS):
                began = time.perf_counter()
                puzzle = await client.ask(kind, **fields)
                times.append(1000 * (time.perf_counter() - began))
                # Every other copy is solved, so that the player's rating stays among those that they have tried.
                solves = number % 2 and puzzle["board"] == (original := over[puzzle["draw"]])["board"]
                await finish(client, puzzle, *(original["solution"] if solves else ["resign"]))
            medians.append(median(times))
            print(f"    {name}: median {median(times):.1f} ms, worst {max(times):.1f} ms")
    return max(medians)


async def main():
    medians = []
    for database in DATABASES:
        print(f"{database}, {STORED:,} puzzles")
        async with empty(database) as url:
            medians.append(await measure(url))
    sys.exit(max(medians) > MOST_MS)


if __name__ == "__main__":
    run(main)
