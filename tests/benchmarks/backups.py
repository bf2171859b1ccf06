"""How long moves wait while a large SQLite database is backed up, checked and downloaded.

    python -m tests.benchmarks.backups [--events N]

Ten million events need about 5 GB in the temporary folder. The run fails if any move waits more than 100 ms.
"""

import argparse
import asyncio
import re
import time
from pathlib import Path

from tests.benchmarks.load import Bot, empty, ms, run, serving
from tests.benchmarks.seeding import copied_games, seed
from tests.support.moderators import PASSWORD

MOVES = 98  # With its deal and its end, a game has 100 events.
MOVERS, PAUSE = 20, 0.1  # About 200 moves a second.
LONGEST_MS = 100


async def meanwhile(movers, name, work):
    """Returns the longest wait."""
    task, waits, began = asyncio.create_task(work), [], time.monotonic()

    async def play(mover, place):
        await asyncio.sleep(PAUSE * place / MOVERS)
        while not task.done():
            waits.append(await mover.move())
            await asyncio.sleep(PAUSE)

    await asyncio.gather(task, *(play(mover, place) for place, mover in enumerate(movers)))
    figures = f"median {ms(waits, 0.5):.1f} ms, p99 {ms(waits, 0.99):.0f} ms, longest {ms(waits, 1):.0f} ms"
    print(f"    {name}, {time.monotonic() - began:.1f} s, {len(waits):,} moves: {figures}", flush=True)
    return ms(waits, 1)


async def back_up(owner):
    await owner.ask("owner_back_up")
    while (health := (await owner.ask("owner_site"))["health"])["backing_up"]:
        await asyncio.sleep(0.5)
    assert not health["backup_failure"], health
    assert health["backups"][0]["sound"], health


async def download(server, owner):
    path = (await owner.ask("owner_download", password=PASSWORD))["path"]
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
    left = int(re.search(rb"Content-Length: (\d+)", await reader.readuntil(b"\r\n\r\n"))[1])
    while chunk := await reader.read(2**20):
        left -= len(chunk)
    writer.close()
    assert left == 0


async def main(events):
    async with empty("SQLite") as url:
        async with serving(url, "--backups", "off", settle=0) as server:
            owner = await server.client()
            code = re.search(r"/claim/(\w+)", server.log.read_text())[1]
            await owner.ask("claim", code=code, name="Owner", password=PASSWORD)
            # A practice game is in no deal history, so its copies are sound without any other stream.
            played = await owner.game(1, "draw", "resign")
            practice = await owner.ask("practice", game=played["game"], attempt=1, version=1)
            usual = await owner.play(practice, *["draw"] * MOVES, "resign")
        await seed(url, *copied_games(usual["game"], 1, events // 100))
        path = Path(url.removeprefix("sqlite:///"))
        print(f"SQLite, {events:,} events, {path.stat().st_size / 1e6:,.0f} MB; a move's wait", flush=True)
        async with serving(url, "--backups", "off") as server:
            owner = await server.client(owner.token)
            movers = [await Bot.join(server.port, number) for number in range(MOVERS)]
            await meanwhile(movers, "idle", asyncio.sleep(5))
            longest = [
                await meanwhile(movers, "a backup and its check", back_up(owner)),
                await meanwhile(movers, "another, which replaces it", back_up(owner)),
                await meanwhile(movers, "its download", download(server, owner)),
            ]
    if max(longest) > LONGEST_MS:
        raise SystemExit(f"A move waited for more than {LONGEST_MS} ms.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=10_000_000)
    run(main, parser.parse_args().events)
