"""How long 1,000 players wait who all seek a duel at once, on two nodes. Exits with 1 if one is not paired live."""

import asyncio
import sys
import time

import psutil

from tests.benchmarks.load import crowd, disperse, empty, run, serving, spread

PLAYERS = 1000


async def until_idle(servers):
    """The nodes make deals ahead for those who are online."""
    processes = [psutil.Process(server.process.pid) for server in servers]

    def used():
        return sum(sum(each.cpu_times()[:2]) for process in processes for each in process.children())

    before = -1
    while used() - before > 0.05:
        before = used()
        await asyncio.sleep(3)


async def timed(bot, kind):
    began = time.perf_counter()
    reply = await bot.ask(kind)
    return time.perf_counter() - began, reply.live


async def main():
    async with empty("PostgreSQL") as url, serving(url, settle=0) as one, serving(url, settle=0) as other:
        # An odd number on each node, so that one pair has to be made across them.
        bots = await crowd(one.port, PLAYERS // 2 + 1, deal=False) + await crowd(
            other.port, PLAYERS // 2 - 1, deal=False
        )
        await until_idle([one, other])
        pings = await asyncio.gather(*(timed(bot, "ping") for bot in bots))
        seeks = await asyncio.gather(*(timed(bot, "seek") for bot in bots))
        disperse(bots)
    live = sum(is_live for _, is_live in seeks)
    print(f"ping, all at once: {spread([wait for wait, _ in pings])}")
    print(f"seek, all at once: {spread([wait for wait, _ in seeks])}; {live:,} of {PLAYERS:,} paired live")
    sys.exit(live < PLAYERS)


if __name__ == "__main__":
    run(main)
