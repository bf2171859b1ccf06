"""Moves a second with 200 clients, one player's wait, and the time to start: each beside a bare echo."""

import statistics
import time

from tests.benchmarks.load import DATABASES, Bot, closed_loop, echoing, empty, run, serving, spread, throughput


async def main():
    async with echoing() as echo:
        alone = await closed_loop([bot := await Bot.join(echo.port)], 3)
        print(f"echo: one client {spread(alone)}; {bot.size} B replies")
    for database in DATABASES:
        async with empty(database) as url, serving(url) as server, echoing() as echo:
            (ceiling, floor), (rate, cost) = await throughput(echo, server)
            print(f"echo: {ceiling:,.0f}/s, {floor:.0f} µs CPU each")
            print(f"{database}: {rate:,.0f} moves/s, {rate / ceiling:.0%} of the echo, {cost:.0f} µs CPU each")
            print(f"{database}: one player {spread(await closed_loop([await Bot.join(server.port)], 5))}")
            start = statistics.median([await restart(server) for _ in range(5)])
            print(f"{database}: start to first answer {start:.2f} s")
        async with empty(database) as url:
            began = time.monotonic()
            async with serving(url, settle=0) as server:
                await Bot.join(server.port)
                print(f"{database}: the first start, with migrations, {time.monotonic() - began:.2f} s")


async def restart(server):
    await server.kill()
    began = time.monotonic()
    await Bot.join((await server.start()).port)
    return time.monotonic() - began


if __name__ == "__main__":
    run(main)
