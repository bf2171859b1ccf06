"""A page's socket, passed through the test so that it can be slow, or lose what the server says."""

import asyncio
import json
from contextlib import suppress

from playwright.async_api import Error, expect

from klondike.web import frames


class Wire:
    def __init__(self):
        self.delay = 0  # In seconds, each way.
        self.requests = []
        self.lost = set()  # Types of request that never reach the server.
        self.refused = {}  # By type of request, the Refusal that answers it in the server's place.
        self.silent = False  # Whether all that the page says is lost.
        self._held, self._down, self._sockets = None, False, []
        self._replied = set()

    def last(self, kind):
        """The page's latest request of this type, if any."""
        return next((request for request in reversed(self.requests) if request["type"] == kind), None)

    def plays(self):
        return [request for request in self.requests if request["type"] == "play"]

    def has_reply_to(self, kind):
        """Whether the page's latest request of this type has been answered. A push may show its effect sooner."""
        return self.last(kind)["id"] in self._replied

    async def connect(self, page):
        if self._down:
            return await page.close()
        server = page.connect_to_server()
        self._page = page
        self._sockets += [server, page]
        page.on_message(lambda frame: self._request(server, frame))
        server.on_message(lambda frame: self._reply(page, frame))
        return None

    def hold(self):
        """Hold back the server's frames until `release`."""
        self._held = asyncio.Queue()

    async def answered(self):
        """Wait until the server has said something, and lose it."""
        return json.loads(await asyncio.wait_for(self._held.get(), 20))

    async def loses_reply_to(self, kind):
        """Like `answered`, but skips pushes and the replies to requests of other types."""
        while True:
            said = await self.answered()
            if any(request["id"] == said.get("re") for request in self.requests if request["type"] == kind):
                return said

    def release(self):
        held, self._held = self._held, None
        while not held.empty():
            self._page.send(held.get_nowait())

    async def cut(self):
        """Drop the connection, with whatever was held."""
        self._held = None
        sockets, self._sockets = self._sockets, []
        for socket in sockets:
            with suppress(Error):  # Its page has gone.
                await socket.close()

    async def go_down(self, *pages):
        """Closes every connection, and refuses new ones until `come_back`. Returns once these pages have noticed."""
        self._down = True
        await self.cut()
        for page in pages:
            await expect(page.locator(".trouble")).to_contain_text("Offline")

    async def come_back(self, *pages):
        """Lets connections through again. These pages get an `online` event, as when a network returns."""
        self._down = self.silent = False
        for page in pages:
            await page.evaluate("dispatchEvent(new Event('online'))")
            await expect(page.locator(".trouble")).to_be_empty()

    def _request(self, server, frame):
        request = json.loads(frame)
        self.requests.append(request)
        if refusal := self.refused.get(request["type"]):
            self._page.send(frames.reply(request["id"], frames.Error.of(refusal)).decode())
        elif request["type"] not in self.lost and not self.silent:
            self._pass(server, frame)

    def _reply(self, page, frame):
        if page not in self._sockets:  # Closing takes a while, and what is said meanwhile is lost too.
            return
        if self._held:
            self._held.put_nowait(frame)
        else:
            self._replied.add(json.loads(frame).get("re"))
            self._pass(page, frame)

    def _pass(self, end, frame):
        if self.delay:
            asyncio.get_running_loop().call_later(self.delay, end.send, frame)
        else:
            end.send(frame)
