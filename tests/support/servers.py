"""Real `klondike` processes on loopback."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tests.support.client import Client
from tests.support.forks import Fork

PROGRAM = str(Path(sys.executable).with_name("klondike"))
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("KLONDIKE_")}

_ports = iter(range(10**9))


def free_port():
    """From below the range that the system hands out, and a slice per test process: nobody else takes it later."""
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", f"gw{os.getpid()}")[2:]) % 20
    while True:
        port = 11_000 + 1000 * worker + (os.getpid() * 37 + next(_ports)) % 1000
        with suppress(OSError), socket.socket() as probe:
            probe.bind(("127.0.0.1", port))
            return port


async def eventually(condition, seconds=30):
    """The first true value of a function, which may be async."""
    deadline = time.monotonic() + seconds
    while True:
        value = condition()
        if value := (await value if asyncio.iscoroutine(value) else value):
            return value
        assert time.monotonic() < deadline, "the condition never held"
        await asyncio.sleep(0.02)


async def _exit_status(process, seconds=30):
    await eventually(lambda: process.poll() is not None, seconds)
    return process.poll()


async def klondike(*arguments, env=ENVIRONMENT, cwd="."):
    with tempfile.TemporaryDirectory() as folder:
        stdout, stderr = Path(folder, "stdout"), Path(folder, "stderr")
        process = Fork(arguments, stdout, stderr, env, cwd)
        try:
            status = await _exit_status(process, 300)
        finally:
            process.send_signal(signal.SIGKILL)
        return subprocess.CompletedProcess(arguments, status, stdout.read_text(), stderr.read_text())


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes


async def fetch(port, path, method="GET", body=b"", **headers):
    """The path goes out exactly as given."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    fields = {"Host": f"127.0.0.1:{port}", "Connection": "close"} | headers
    fields |= {"Content-Length": len(body)} if body and "Transfer_Encoding" not in headers else {}
    lines = [f"{method} {path} HTTP/1.1", *(f"{name.replace('_', '-')}: {value}" for name, value in fields.items())]
    try:
        writer.write("\r\n".join([*lines, "", ""]).encode() + body)
        received = bytearray()
        # A server that refuses a request without reading all of it resets the connection after its reply.
        with suppress(ConnectionResetError):
            while chunk := await reader.read(2**20):
                received += chunk
    finally:
        writer.close()
    head, _, body = bytes(received).partition(b"\r\n\r\n")
    if not head:
        raise ConnectionError("no reply")
    status, *rest = head.decode().split("\r\n")
    return Reply(int(status.split()[1]), {n.lower(): v for n, v in (line.split(": ", 1) for line in rest)}, body)


async def is_healthy(port):
    with suppress(OSError):
        return (await fetch(port, "/healthz")).status == 200


class Server:
    def __init__(self, folder, database=None, *options, program=PROGRAM):
        """Without a `program`, the process is a fork."""
        self.database = database or f"sqlite:///{folder}/klondike.db"
        self.port, self.process, self.clients = free_port(), None, []
        self.url, self.log = f"http://127.0.0.1:{self.port}", Path(folder) / f"{self.port}.log"
        self._program = program
        self._arguments = ["serve", "--port", self.port, "--database", self.database, "--rate-limits", "off", *options]

    async def start(self):
        with self.log.open("a") as log:
            place = {"env": ENVIRONMENT, "cwd": self.log.parent}
            if self._program:
                command = map(str, [self._program, *self._arguments])
                self.process = subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True, **place)
            else:
                self.process = Fork(self._arguments, self.log, self.log, **place)

        async def is_up():
            assert self.process.poll() is None, self.log.read_text()
            return await is_healthy(self.port)

        await eventually(is_up, 60)
        return self

    async def kill(self):
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            await _exit_status(self.process)
            self.process = None

    async def stop(self, by=signal.SIGTERM):
        """Returns the exit status."""
        self.process.send_signal(by)
        return await _exit_status(self.process)

    async def client(self, token=None, hello=True, **options):
        self.clients.append(client := await Client.connect(self.port, **options))
        return await client.hello(token) if hello else client

    async def close(self):
        await self.kill()
        for client in self.clients:
            await client.close()
        assert "Traceback" not in self.log.read_text(), self.log.read_text()[-4000:]
