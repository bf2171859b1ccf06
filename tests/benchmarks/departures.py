"""A mover's wait while a guest with a very long history signs in, and while that account is deleted."""

import asyncio
import time

from klondike.game.actions import Restart
from klondike.rules.steps import DRAW
from klondike.store import Store
from klondike.store.databases import database_at
from tests.benchmarks.load import DATABASES, Bot, empty, ms, run, serving
from tests.benchmarks.seeding import copied_games, seed, series
from tests.support.long_games import stored_game

GAMES, MOVES, LONGEST_GAMES = 10_000, 100, 5  # The longest have 10,000 events and 5,000 results each.
PASSWORD = "a long password"


def copied_standings(player):
    """From deal 1 to as many other deals as there are games."""
    own = f"'{player}/' || (i + 1)"
    figures = "player, game, attempt, cards_left, elapsed_ms, moves, minus_score, undos, ended_at, assisted"
    return [
        f"""{series(1, GAMES)} INSERT INTO events (stream, version, at, format, body)
            SELECT 'player/' || {own}, version, at, format, body
            FROM n CROSS JOIN events WHERE stream = 'player/{player}/1'""",
        f"""{series(1, GAMES)} INSERT INTO entries (history, board, {figures})
            SELECT {own}, (i + 1) || substr(board, 2), {figures}
            FROM n CROSS JOIN entries WHERE history = '{player}/1'""",
    ]


async def meanwhile(mover, name, work):
    task, waits, began = asyncio.create_task(work), [], time.monotonic()
    while not task.done():
        waits.append(await mover.move())
        await asyncio.sleep(0.005)
    await task
    figures = f"median {ms(waits, 0.5):.1f} ms, p99 {ms(waits, 0.99):.0f} ms, longest {ms(waits, 1):.0f} ms"
    print(f"    {name}, {time.monotonic() - began:.1f} s: {figures}")


async def main():
    for database in DATABASES:
        print(f"{database}, {GAMES:,} games on as many deals; a move's wait")
        async with empty(database) as url:
            async with serving(url, settle=0) as server:
                await (await server.client()).ask("register", name="Ann", password=PASSWORD)
                guest = await server.client()
                usual = await guest.game(1, *["draw"] * MOVES, "resign")
            store = await Store.open(database_at(url, 60))
            for _ in range(LONGEST_GAMES):
                await stored_game(store, guest.player, ([DRAW, Restart()] * 5000)[:-1])
            await store.close()
            await seed(url, *copied_games(usual["game"], 1, GAMES), *copied_standings(guest.player))
            async with serving(url) as server:
                mover, leaver = await Bot.join(server.port), await Bot.join(server.port, deal=False)
                await leaver.ask("hello", token=guest.token)
                await meanwhile(mover, "idle", asyncio.sleep(5))
                await meanwhile(mover, "merging", leaver.ask("sign_in", name="Ann", password=PASSWORD))
                await meanwhile(mover, "deleting", leaver.ask("delete_me", password=PASSWORD))


if __name__ == "__main__":
    run(main)
