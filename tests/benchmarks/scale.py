"""Boards, history and statistics over a million results, and a tenth of that; and opening a long, cold game."""

import statistics
import time

from tests.benchmarks.load import DATABASES, empty, run, serving
from tests.benchmarks.seeding import scattered, seed, series

LONG_GAME, REPEATS = 2000, 9


def history(results, player):
    """A tenth of the results are on deal 1, each by another player, and a hundredth are the measured player's.

    Only the derived tables are filled, since these requests read nothing else.
    """
    crowd, each = results // 10, series(1, results)
    who = f"CASE WHEN i % 100 = 5 THEN '{player}' ELSE {scattered(f'i / 10 % {crowd}')} END"
    deal, game = "CASE WHEN i % 10 = 0 THEN '1' ELSE '' || (i + 1) END", scattered("i")
    cards, took, moves = "CASE WHEN i % 3 = 0 THEN 52 ELSE i % 47 END", "i * 7919 % 600000", "90 + i * 31 % 113"
    options = f"{who}, {deal}, CASE WHEN i % 700 = 5 THEN 3 ELSE 1 END, 'standard', 0, true"
    names = "player, deal, draw, scoring, passes, counts"
    board, status = "x" * 300, "CASE WHEN i % 1100 = 5 THEN 'playing' ELSE 'resigned' END"
    return [
        f"""{series(0, crowd)} INSERT INTO players (id, name, seen_at)
            SELECT {scattered("i")}, 'Player ' || i, {2**42} FROM n""",
        f"""{each} INSERT INTO games
            (id, {names}, version, status, attempt, moves, score, elapsed_ms, foundation_cards, down, played_at, board)
            SELECT {game}, {options}, 99, {status}, 1, {moves}, 0, {took}, {cards}, 0, i, '"{board}"' FROM n""",
        f"""{each} INSERT INTO results
            (game, {names}, raced, ended_at, attempt, foundation_cards, elapsed_ms, moves, score, undos, hints)
            SELECT {game}, {options}, false, i, 1, {cards}, {took}, {moves}, i % 700, 0, 0 FROM n""",
        """INSERT INTO entries
            (history, board, player, game, attempt,
             cards_left, elapsed_ms, moves, minus_score, undos, ended_at, assisted)
            SELECT player || '/' || deal, deal || '/first/' || draw || '/0', player, game, 1,
             52 - foundation_cards, elapsed_ms, moves, -score, 0, ended_at, false
            FROM results WHERE ended_at < 1e9 ON CONFLICT DO NOTHING""",
    ]


async def timed(client, kind, **fields):
    began = time.perf_counter()
    await client.ask(kind, **fields)
    return 1000 * (time.perf_counter() - began)


async def measure(database, results):
    async with empty(database) as url:
        async with serving(url, settle=0) as server:
            ann = await server.client()
            await ann.game(1, "draw", "resign")  # Last on the board: the longest count.
            long_games = [await ann.game(2, *["draw", "draw", "undo"] * (LONG_GAME // 3), "pause") for _ in range(3)]
        await seed(url, *history(results, ann.player))
        async with serving(url) as server:
            ann = await server.client(ann.token)
            asked = {
                "ping": ("ping", {}),
                "board": ("leaderboard", {"deal": "1"}),
                "board by score": ("leaderboard", {"deal": "1", "sort": "score"}),
                "a late page": ("leaderboard", {"deal": "1", "after": "0_52_0_0_0_a"}),
                "history": ("list_games", {"begun": True}),
                "wins, none match": ("list_games", {"status": "won", "ever": True, "begun": True}),
                "history, none match": ("list_games", {"deal": "99999999"}),
                "statistics": ("stats", {}),
                "popular deals": ("popular_deals", {}),
            }
            times = {
                name: [await timed(ann, kind, **fields) for _ in range(REPEATS)]
                for name, (kind, fields) in asked.items()
            }
            times["cold game"] = [await timed(ann, "open_game", game=view["game"]) for view in long_games]
            board, stats = await ann.ask("leaderboard", deal="1"), await ann.ask("stats")
            games = sum(each["games"] for each in stats["options"])
            rank = f"rank {board['own']['rank']:,} of {board['total']:,}"
            print(f"{database}, {results:,} results ({rank}; {games:,} own games), median ms:")
            print("   ", ", ".join(f"{name} {statistics.median(each):.1f}" for name, each in times.items()))


async def main():
    for database in DATABASES:
        for results in (100_000, 1_000_000):
            await measure(database, results)


if __name__ == "__main__":
    run(main)
