"""Caddy with the project's own Caddyfile, on loopback and in plain HTTP, so that it asks for no certificate."""

import asyncio
import subprocess
from pathlib import Path

from tests.support import needs
from tests.support.client import Client
from tests.support.servers import eventually, free_port, is_healthy

ROOT = Path(__file__).parents[2]
CADDYFILE = ROOT / "server/Caddyfile"


def home_in(folder):
    """An environment in which Caddy writes nowhere else."""
    return dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))


class Caddy:
    """Its address is known from the outset, since the nodes are told it."""

    def __init__(self, folder):
        self._program, self._folder, self._process, self._clients = needs.caddy(), folder, None, []
        self.port, self.log = free_port(), folder / "caddy.log"
        self.url = f"http://127.0.0.1:{self.port}"
        self.node_options = ("--public-url", self.url, "--trusted-proxies", "127.0.0.1")

    async def start(self, *nodes, command=None, **variables):
        environment = home_in(self._folder) | {
            **(variables or {"KLONDIKE_SITE": self.url}),
            "KLONDIKE_BIND": "127.0.0.1",
            "KLONDIKE_NODES": " ".join(f"127.0.0.1:{node.port}" for node in nodes),
        }
        with self.log.open("w") as log:
            command = command or [self._program, "run", "--config", CADDYFILE]
            self._process = subprocess.Popen(command, env=environment, stdout=log, stderr=log)

        async def is_up():
            assert self._process.poll() is None, self.log.read_text()
            return await is_healthy(self.port)

        await eventually(is_up, 60)

    async def client(self, token=None, **options):
        self._clients.append(client := await Client.connect(self.port, **options))
        return await client.hello(token)

    async def __aenter__(self):
        return self

    async def __aexit__(self, *error):
        for client in self._clients:
            await client.close()
        if self._process:
            self._process.kill()
            await asyncio.to_thread(self._process.wait)
