"""The library's connection, with assertions. It never reconnects or resends, since tests are about that."""

import asyncio

from klondike.node import HANDLERS
from klondike.online import messages
from klondike.online.connection import Connection

PATIENCE = 60
REQUESTS = {kind: handler.request for kind, handler in HANDLERS.items()}


class Client(Connection):
    def __init__(self, socket):
        super().__init__(socket)
        self.frames, self.pushes = [], []
        self.on_push = lambda message: self.pushes.append(message)
        self.think = lambda: None  # Called before each action.

    @classmethod
    async def connect(cls, port, root="", **options):
        return await cls.open(f"ws://127.0.0.1:{port}{root}/ws", proxy=None, open_timeout=60, **options)

    async def hello(self, token=None, **fields):
        return self._welcomed(await self.ask("hello", **fields, **({"token": token} if token else {})))

    async def sign_in(self, name, password, **fields):
        return self._welcomed(await self.ask("sign_in", name=name, password=password, **fields))

    def _welcomed(self, welcome):
        self.welcome = welcome
        self.token, self.player, self.name = welcome["token"], welcome["player"]["id"], welcome["player"]["name"]
        return self

    async def ask(self, kind, **fields):
        reply = await self.answer(kind, **fields)
        assert reply["type"] != "error", f"{kind} was refused: {reply}"
        messages.reply_to(kind, reply)  # Every reply that any test sees must be one that the library can read.
        return reply

    async def refused(self, code, kind, /, **fields):
        reply = await self.answer(kind, **fields)
        assert reply.get("code") == code, reply
        return reply

    async def pages(self, kind, field, **fields):
        page = await self.ask(kind, **fields)
        return page[field] + (await self.pages(kind, field, **fields | {"after": page["next"]}) if page["next"] else [])

    async def push(self, kind, wanted=lambda message: True):
        """The first such push, whether it has come already or not."""
        return await self.until(lambda: next((m for m in self.pushes if m["type"] == kind and wanted(m)), None))

    async def play(self, view, *actions):
        """Returns the view after these actions. A name stands for an action without fields."""
        for action in actions:
            self.think()
            view = await self.ask("play", **playing(view, action))
        return view

    async def game(self, deal, *actions, **rules):
        return await self.play(await self.ask("new_game", deal=str(deal), rules=rules), *actions)

    async def closed(self):
        """Waits for the server to close, and returns its code."""
        await asyncio.wait_for(self.socket.wait_closed(), PATIENCE)
        return self.socket.close_code

    async def close(self):
        self.socket.transport.abort()
        await super().close()

    def received(self, frame):
        self.frames.append(frame)
        super().received(frame)

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            return await super().until(condition)


def playing(view, action):
    """The fields of a `play` on this view."""
    return {
        "game": view["game"],
        "version": view["version"],
        "action": {"do": action} if isinstance(action, str) else action,
    }
