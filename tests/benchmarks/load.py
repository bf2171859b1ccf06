"""A load generator light enough to share a machine with the server, and what the benchmarks share."""

import asyncio
import gc
import random
import resource
import shlex
import struct
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import msgspec
import psutil
import uvloop

from tests.support.postgres import Cluster
from tests.support.servers import PROGRAM, Server, eventually, fetch, free_port

DATABASES = ("SQLite", "PostgreSQL")
GAME_LENGTH = 150

_HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: a2xvbmRpa2UgYmVuY2htaw==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


class Legal(msgspec.Struct):
    moves: dict[str, list[str]]
    actions: list[str]


class Message(msgspec.Struct):
    type: str
    re: str | None = None
    game: str | dict | None = None
    version: int = 0
    legal: Legal | None = None
    message: str = ""
    live: bool = False


_decode = msgspec.json.Decoder(Message).decode


class Bot(asyncio.Protocol):
    """Plays legal moves, game after game. It frames for itself, since a library client costs as much as the server."""

    def __init__(self, seed):
        self.chance, self.view, self.on_push = random.Random(seed), None, lambda message: None
        self._buffer, self._count, self._open = b"", 0, False
        self._reply = asyncio.get_running_loop().create_future()

    @classmethod
    async def join(cls, port, seed=0, deal=True):
        _, bot = await asyncio.get_running_loop().create_connection(lambda: cls(seed), "127.0.0.1", port)
        await bot._reply
        await bot.ask("hello")
        if deal:
            bot.view = await bot.ask("new_game", rules={"draw": bot.chance.choice([1, 3])})
        return bot

    async def ask(self, kind, **fields):
        self._count += 1
        self._reply = asyncio.get_running_loop().create_future()
        self._send(1, msgspec.json.encode({"type": kind, "id": f"{self._count:016}", **fields}))
        reply = await self._reply
        assert reply.type != "error", reply.message
        return reply

    async def move(self):
        """Returns the seconds from the `play` to its reply."""
        view, dice = self.view, self.chance.random()
        if not view.legal.moves and "resign" not in view.legal.actions:
            await self.ask("close_game", game=view.game)
            view = await self.ask("new_game", rules={"draw": self.chance.choice([1, 3])})
        moves, actions = view.legal.moves, view.legal.actions
        if view.version > GAME_LENGTH * (0.5 + dice):
            action = {"do": "resign"}
        elif dice < 0.03 and "undo" in actions:
            action = {"do": "undo"}
        elif moves and (dice < 0.5 or "draw" not in actions):
            action = {"do": "move", "card": (card := self.chance.choice(list(moves))), "to": moves[card][0]}
        else:
            action = {"do": "draw" if "draw" in actions else "resign"}
        began = time.perf_counter()
        self.view = await self.ask("play", game=view.game, version=view.version, action=action)
        return time.perf_counter() - began

    def connection_made(self, transport):
        self.transport = transport
        transport.write(_HANDSHAKE)

    def data_received(self, data):
        data = self._buffer + data
        if not self._open and b"\r\n\r\n" in data:
            self._open, data = True, data.partition(b"\r\n\r\n")[2]
            self._reply.set_result(None)
        while self._open and len(data) >= 4:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (int.from_bytes(data[2:start]) or data[1])
            if len(data) < end:
                break
            opcode, payload, data = data[0] & 15, data[start:end], data[end:]
            if opcode == 9:
                self._send(10, payload)
            elif opcode == 1:
                self.size, message = len(payload), _decode(payload)
                self._reply.set_result(message) if message.re else self.on_push(message)
        self._buffer = data

    def _send(self, opcode, payload):
        size = bytes([128 + len(payload)]) if len(payload) < 126 else struct.pack("!BH", 254, len(payload))
        self.transport.write(bytes([128 + opcode]) + size + b"\0\0\0\0" + payload)


async def crowd(port, count, deal=True):
    bots = []
    for start in range(0, count, 200):
        bots += await asyncio.gather(*(Bot.join(port, seed, deal) for seed in range(start, min(count, start + 200))))
    return bots


def disperse(bots):
    for bot in bots:
        bot.transport.abort()


async def closed_loop(bots, seconds):
    """Each bot moves again as soon as it is answered. Returns every latency."""
    latencies, end = [], time.monotonic() + seconds

    async def play(bot):
        while time.monotonic() < end:
            latencies.append(await bot.move())

    await asyncio.gather(*map(play, bots))
    return latencies


class Tally:
    """What one server did in its turns. Servers take turns since a shared machine's speed drifts within a minute."""

    def __init__(self, server):
        self.process, self.latencies, self.rates = psutil.Process(server.process.pid), [], []
        self._cpu = self._seconds = 0

    async def turn(self, playing):
        cpu, began = sum(self.process.cpu_times()[:2]), time.monotonic()
        latencies = await playing
        seconds = time.monotonic() - began
        self._cpu += sum(self.process.cpu_times()[:2]) - cpu
        self._seconds += seconds
        self.latencies += latencies
        self.rates.append(len(latencies) / seconds)

    @property
    def rate(self):
        return len(self.latencies) / self._seconds

    @property
    def cost(self):
        """Microseconds of the process's CPU for each move."""
        return 1e6 * self._cpu / len(self.latencies)


async def throughput(*servers, clients=200, turns=8, seconds=2):
    """A tally for each server, after a warm-up."""
    crowds, tallies = [await crowd(server.port, clients) for server in servers], [*map(Tally, servers)]
    for bots in crowds:
        await closed_loop(bots, 2 * seconds)
    for _ in range(turns):
        for bots, tally in zip(crowds, tallies, strict=True):
            await tally.turn(closed_loop(bots, seconds))
    for bots in crowds:
        disperse(bots)
    return tallies


async def gauges(metrics_port):
    lines = (await fetch(metrics_port, "/metrics")).body.decode().splitlines()
    pairs = (line.removeprefix("klondike_").rsplit(" ", 1) for line in lines if not line.startswith("#"))
    return {name: float(value) for name, value in pairs}


def ms(latencies, share):
    return 1000 * sorted(latencies)[min(len(latencies) - 1, int(len(latencies) * share))]


def spread(latencies):
    return f"median {ms(latencies, 0.5):.2f} ms, p99 {ms(latencies, 0.99):.1f} ms"


@asynccontextmanager
async def empty(database):
    """The URL of a new database of this kind, with durable commits."""
    async with AsyncExitStack() as stack:
        if database == "SQLite":
            yield f"sqlite:///{stack.enter_context(tempfile.TemporaryDirectory())}/klondike.db"
        else:
            yield await (await stack.enter_async_context(Cluster(durable=True))).new_database()


@asynccontextmanager
async def serving(url, *options, settle=3, checkout=None):
    """`settle` lets the stock of winnable deals fill first. `checkout` has the code to run, if it is not this one."""
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder, url, *options, program=_program_at(checkout, folder) if checkout else PROGRAM)
        try:
            await server.start()
            await asyncio.sleep(settle)
            yield server
        finally:
            await server.close()


def _program_at(checkout, folder):
    command = shlex.join(["env", f"PYTHONPATH={checkout / 'server'}", PROGRAM])
    script = Path(folder, "klondike")
    script.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    script.chmod(0o700)
    return script


@asynccontextmanager
async def echoing():
    """The baseline: `websockets` on uvloop, answering every frame with one mid-game view."""

    class Echo:
        port = free_port()
        process = subprocess.Popen([sys.executable, "-m", "tests.benchmarks.echo", str(port)])

    try:
        await eventually(lambda: psutil.Process(Echo.process.pid).net_connections())
        yield Echo
    finally:
        Echo.process.kill()
        Echo.process.wait()


def run(main, *arguments):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    sys.stdout.reconfigure(line_buffering=True)
    gc.disable()  # The generator's own pauses would count against the server.
    uvloop.run(main(*arguments))
