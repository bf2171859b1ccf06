"""A program that plays over the socket."""

import asyncio
import json
import secrets
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from klondike.node import HANDLERS

PATIENCE = 60
REQUESTS = {kind: handler.request for kind, handler in HANDLERS.items()}


class Client:
    def __init__(self, socket):
        self.socket, self.frames, self.pushes = socket, [], []
        self._replies, self._news = {}, asyncio.Event()
        self.think = lambda: None  # Called before each action.
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def connect(cls, port, root="", **options):
        url = f"ws://127.0.0.1:{port}{root}/ws"
        return cls(await connect(url, proxy=None, max_size=None, open_timeout=60, **options))

    async def hello(self, token=None, **fields):
        return self._welcomed(await self.ask("hello", **fields, **({"token": token} if token else {})))

    async def sign_in(self, name, password, **fields):
        return self._welcomed(await self.ask("sign_in", name=name, password=password, **fields))

    def _welcomed(self, welcome):
        self.welcome = welcome
        self.token, self.player, self.name = welcome["token"], welcome["player"]["id"], welcome["player"]["name"]
        return self

    async def send(self, kind, id=None, **fields):
        id = id or secrets.token_hex(12)
        await self.socket.send(json.dumps({"type": kind, "id": id, **fields}))
        return id

    async def reply(self, id):
        await self._until(lambda: self._replies.get(id))
        return self._replies[id].pop(0)

    async def answer(self, kind, **fields):
        return await self.reply(await self.send(kind, **fields))

    async def ask(self, kind, **fields):
        reply = await self.answer(kind, **fields)
        assert reply["type"] != "error", f"{kind} was refused: {reply}"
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
        return await self._until(lambda: next((m for m in self.pushes if m["type"] == kind and wanted(m)), None))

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
        await self._reader

    async def _read(self):
        with suppress(ConnectionClosed):
            async for frame in self.socket:
                self.frames.append(frame)
                message = json.loads(frame)
                (self._replies.setdefault(message["re"], []) if "re" in message else self.pushes).append(message)
                self._news.set()
        self._news.set()

    async def _until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not (found := condition()):
                if self._reader.done():
                    raise ConnectionError(f"the connection closed with {self.socket.close_code}")
                self._news.clear()
                await self._news.wait()
        return found


def playing(view, action):
    """The fields of a `play` on this view."""
    return {
        "game": view["game"],
        "version": view["version"],
        "action": {"do": action} if isinstance(action, str) else action,
    }
