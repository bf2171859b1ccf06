"""How soon a move reaches a watcher on another node, and what 1,000 watchers cost the player."""

import asyncio
import time

from tests.benchmarks.load import Bot, crowd, disperse, empty, run, serving, spread


async def watched(home, away, watchers, moves, pause):
    """The player's waits, and the time from sending each move until each watcher had it."""
    player, bots, sent, delays, waits = (
        await Bot.join(home.port),
        await crowd(away.port, watchers, deal=False),
        {},
        [],
        [],
    )
    for bot in bots:
        await bot.ask("watch", game=player.view.game)
        bot.on_push = lambda view: delays.append(time.perf_counter() - sent[view.version])
    for _ in range(moves):
        await asyncio.sleep(pause)
        began = sent[player.view.version + 1] = time.perf_counter()
        player.view = await player.ask(
            "play", game=player.view.game, version=player.view.version, action={"do": "draw"}
        )
        waits.append(time.perf_counter() - began)
    await asyncio.sleep(1)
    disperse([player, *bots])
    return f"player {spread(waits)}" + (f"; {len(delays):,} pushes, {spread(delays)}" if delays else "")


async def main():
    async with empty("PostgreSQL") as url, serving(url) as one, serving(url) as two:
        print("no watcher:", await watched(one, one, 0, 40, 0.5))
        print("a watcher on the same node:", await watched(one, one, 1, 500, 0.02))
        print("a watcher on another node:", await watched(one, two, 1, 500, 0.02))
        print("1,000 on the same node:", await watched(one, one, 1000, 40, 0.5))
        print("1,000 on another node:", await watched(one, two, 1000, 40, 0.5))


if __name__ == "__main__":
    run(main)
