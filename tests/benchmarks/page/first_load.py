"""From asking for the page to the first card, in Chromium, over a network of 150 ms and 1.6 Mbit/s.

The network is a proxy on loopback, so it delays the socket too. Each figure is taken twice: with a round trip for each
request, as a browser's own throttling counts, and with another for each TCP handshake. TLS and slow start are not
modelled. Exits with 1 if a target is missed.
"""

import argparse
import asyncio
import statistics
import sys
from contextlib import asynccontextmanager, suppress
from itertools import product

from tests.benchmarks.load import empty, serving
from tests.browser.chromium import DESKTOP, launched
from tests.support.bundle import rebuild_if_stale
from tests.support.needs import chromium

ROUND_TRIP, BYTES_PER_SECOND = 0.150, 1_600_000 / 8
KEPT = "return, page kept"  # By the service worker, which a browser has only over HTTPS or on this machine.
# Without handshakes, and with them. The kept page must be playable by then, and the others must show a card.
TARGET_MS = {"first visit": (1200, 1500), "return": (500, 500), KEPT: (400, 400)}
MOST_BYTES = 150_000
CLIENTS = {"English": "en", "Japanese": "ja"}

# Records when the first card appears, and when the table takes input. Each is timed at the frame after it is drawn.
WATCH = """
window.moments = Promise.all([".card.up", "[role=application] [data-card]"].map((wanted) => new Promise((resolve) => {
  const look = () => requestAnimationFrame(document.querySelector(wanted) ? () => resolve(performance.now()) : look);
  look();
})));
"""


class SlowNetwork:
    """A proxy that delays every connection. All of them share one bandwidth towards the browser."""

    def __init__(self, port, handshakes):
        self._port, self._handshake = port, handshakes * ROUND_TRIP
        self._free_at = self.requests = self.bytes = 0
        self._clock = asyncio.get_running_loop().time

    @asynccontextmanager
    async def listening(self):
        listener = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        yield f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        listener.close()

    async def _connect(self, from_page, to_page):
        opens_at = self._clock() + self._handshake
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)

        def upwards(data):
            self.requests += data.startswith(b"GET ")
            return max(self._clock(), opens_at), data

        await asyncio.gather(self._carry(from_page, to_server, upwards), self._carry(from_server, to_page, self._down))

    def _down(self, data):
        self.bytes += len(data)
        self._free_at = max(self._free_at, self._clock()) + len(data) / BYTES_PER_SECOND
        return self._free_at, data

    async def _carry(self, reader, writer, depart):
        async def deliver(before, leaves_at, data):
            await before
            await asyncio.sleep(leaves_at + ROUND_TRIP / 2 - self._clock())
            if not writer.is_closing():
                writer.write(data)

        last = asyncio.ensure_future(asyncio.sleep(0))
        with suppress(OSError):
            while data := await reader.read(4096):
                last = asyncio.create_task(deliver(last, *depart(data)))
        await last
        writer.close()


async def visits(browser, network, locale):
    """A first visit and two returns, each in a new tab: ms to the first card and to play, requests and bytes."""
    async with network.listening() as url, await browser.new_context(**DESKTOP, locale=locale) as context:
        await context.add_init_script(WATCH)
        found = {}
        for visit in TARGET_MS:
            page = await context.new_page()
            network.requests = network.bytes = 0
            await page.goto(url, wait_until="commit")
            found[visit] = (*await asyncio.wait_for(page.evaluate("moments"), 120), network.requests, network.bytes)
            if visit == "return":
                await page.wait_for_function("() => navigator.serviceWorker.controller", timeout=120_000)
            await page.goto("about:blank")
        return found


async def main(turns):
    missed = False
    print(f"{'':52}{'first card':>11}{'playable':>11}{'requests':>10}{'kB':>6}")
    # A new server first stocks up on deals and puzzles, which would take a core from the browser.
    async with empty("SQLite") as database, serving(database, settle=50) as server, launched(chromium()) as browser:
        for handshakes, (client, locale) in product((False, True), CLIENTS.items()):
            runs = [await visits(browser, SlowNetwork(server.port, handshakes), locale) for _ in range(turns)]
            for visit, target in TARGET_MS.items():
                card, playable, requests, size = map(statistics.median, zip(*(run[visit] for run in runs), strict=True))
                name = f"{client}, {visit}{', with handshakes' * handshakes}"
                print(f"{name:52}{card:8.0f} ms{playable:8.0f} ms{requests:10.0f}{size / 1000:6.0f}", flush=True)
                missed |= (playable if visit == KEPT else card) > target[handshakes] or size > MOST_BYTES
    return missed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=5, help="of which the median is shown (default: 5)")
    rebuild_if_stale()
    sys.exit(asyncio.run(main(parser.parse_args().turns)))
