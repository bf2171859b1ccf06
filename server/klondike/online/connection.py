"""One WebSocket to a server, with its replies matched to their requests. It does not reconnect: `Client` does."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self, TypeAlias, TypeVar

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

T = TypeVar("T")
Message: TypeAlias = dict[str, Any]


def new_request_id() -> str:
    return secrets.token_hex(12)


class Connection:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.on_push: Callable[[Message], None] = lambda message: None
        self._replies: dict[str | None, list[Message]] = {}
        self._news = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, url: str, **options: Any) -> Self:
        """`options` are those of `websockets.connect`."""
        return cls(await connect(url, max_size=None, **options))

    @property
    def is_closed(self) -> bool:
        return self._reader.done()

    async def send(self, kind: str, id: str | None = None, **fields: Any) -> str:
        """Returns the request's id."""
        id = id or new_request_id()
        await self.socket.send(msgspec.json.encode({"type": kind, "id": id, **fields}), text=True)
        return id

    async def reply(self, id: str | None) -> Message:
        replies = await self.until(lambda: self._replies.get(id))
        if len(replies) == 1:
            del self._replies[id]
        return replies.pop(0)

    async def answer(self, kind: str, **fields: Any) -> Message:
        """The reply to a request, which may be an error."""
        return await self.reply(await self.send(kind, **fields))

    async def until(self, condition: Callable[[], T | None]) -> T:
        """Asks again after each message. Raises ConnectionError if the connection closes first."""
        while not (found := condition()):
            if self.is_closed:
                raise ConnectionError(f"the connection closed with {self.socket.close_code}")
            self._news.clear()
            await self._news.wait()
        return found

    async def close(self) -> None:
        await self.socket.close()
        await self._reader

    def received(self, frame: str | bytes) -> None:
        message = msgspec.json.decode(frame)
        if "re" in message:
            self._replies.setdefault(message["re"], []).append(message)
        else:
            self.on_push(message)

    async def _read(self) -> None:
        try:
            with suppress(ConnectionClosed):
                async for frame in self.socket:
                    self.received(frame)
                    self._news.set()
        finally:
            self._news.set()
