"""A server inside the test's own process, over real sockets, whose clock can be moved on."""

from klondike.node import Node
from klondike.runtime.context import Context, wall_clock
from klondike.runtime.limits import Limits
from klondike.runtime.settings import DEFAULTS
from klondike.store import Store
from klondike.store.databases import database_at
from klondike.store.upkeep import audit
from klondike.web.server import WebServer
from klondike.web.site import Site
from tests.support.client import Client

DAY = 86_400_000


class LocalServer:
    def __init__(self, database, limits=None, patience=30, port=0, **site):
        self._options = {setting: site.pop(setting) for setting in DEFAULTS if setting in site}
        self.database, self.ahead_ms, self.clients = database, 0, []
        self.pace_ms = 0  # How far the clock moves on before each of a client's actions. At 0 they play as programs.
        self._limits, self._patience, self._site = limits or Limits.lifted(), patience, Site(port=port, **site)

    async def start(self):
        self.store = await Store.open(database_at(self.database, self._patience), serving=True)
        context = Context(self.store, self._limits, self.now, public_url=self._site.public_url, options=self._options)
        self.node = Node(context)
        self.web = WebServer(self.node, self._site)
        self.port = await self.web.start()
        self.url = f"http://127.0.0.1:{self.port}"
        self.node.start()
        return self

    def now(self):
        return wall_clock() + self.ahead_ms

    def skip_to_noon(self):
        """Of the next UTC day, so that no test of days straddles a midnight."""
        self.ahead_ms += DAY + DAY // 2 - self.now() % DAY

    def skip_to(self, moment):
        """A `datetime` that is still ahead."""
        self.ahead_ms += round(moment.timestamp() * 1000) - self.now()

    async def client(self, token=None, hello=True, **options):
        self.clients.append(client := await Client.connect(self.port, self._site.root, **options))
        client.think = self._think
        return await client.hello(token) if hello else client

    def _think(self):
        self.ahead_ms += self.pace_ms

    def forget(self):
        """As it does when its caches have aged."""
        for cache in self.node.context.all_caches():
            cache.clear()

    async def faults(self):
        return (await self.store.database.snapshot(audit.check)).faults

    async def close(self):
        for client in self.clients:
            await client.close()
        await self.web.stop()
        await self.node.stop()
