"""5,000 players in mid-game who make 2,000 moves a second in all: their wait, and the memory that each costs."""

import asyncio
import random
import time
from collections import deque

import psutil

from tests.benchmarks.load import DATABASES, crowd, disperse, echoing, empty, run, serving, spread

PLAYERS, RATE, SECONDS, MID_GAME = 5000, 2000, 30, 45


async def open_loop(bots):
    """Moves fall due at random, whether or not the server keeps up; a wait is counted from when it fell due."""
    waiting, latencies, tasks, chance = deque(bots), [], set(), random.Random(1)

    async def move(bot, due):
        late = time.perf_counter() - due
        latencies.append(late + await bot.move())
        waiting.append(bot)

    due = time.perf_counter()
    for _ in range(RATE * SECONDS):
        due += chance.expovariate(RATE)
        while due > time.perf_counter() or not waiting:
            await asyncio.sleep(0.001)
        tasks.add(task := asyncio.create_task(move(waiting.popleft(), due)))
        task.add_done_callback(tasks.discard)
    await asyncio.gather(*tasks)
    return latencies


async def measure(name, server):
    process = psutil.Process(server.process.pid)
    idle, bots = process.memory_info().rss, await crowd(server.port, PLAYERS)

    async def reach_mid_game(group):
        for bot in group:
            for _ in range(MID_GAME):
                await bot.move()

    await asyncio.gather(*(reach_mid_game(bots[start::200]) for start in range(200)))
    cpu, latencies = sum(process.cpu_times()[:2]), await open_loop(bots)
    cost = 1e6 * (sum(process.cpu_times()[:2]) - cpu) / len(latencies)
    memory = (process.memory_info().rss - idle) / PLAYERS / 1000
    print(f"{name}: {spread(latencies)}; {cost:.0f} µs CPU a move; {memory:.0f} kB a player")
    disperse(bots)


async def main():
    async with echoing() as echo:
        await measure("echo", echo)
    for database in DATABASES:
        async with empty(database) as url, serving(url) as server:
            await measure(database, server)


if __name__ == "__main__":
    run(main)
