"""A WebSocket that cannot be made to wait, or to grow, by a peer that has stopped reading.

It hooks into asyncio's own callbacks. Two methods must go beyond what `websockets` documents, and say why.
"""

import asyncio
from collections.abc import Callable
from http import HTTPStatus
from typing import Any, cast

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import InvalidMessage

STALL_SECONDS = 20.0
MAX_UNSENT_BYTES = 8 * 2**20


class Socket(ServerConnection):
    # With these in its dictionary, a socket would have too many keys to share them with the others: 1.6 kB each.
    __slots__ = ("_drained", "_has_new_data", "_refused", "_stall", "_transport", "is_full", "on_drained")
    _drained: asyncio.Event
    _stall: asyncio.TimerHandle

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.on_drained: Callable[[], None] | None = None
        self.is_full = False  # Whether the peer is behind with its reading.
        self._has_new_data = self._refused = False

    async def next_frame(self) -> bytes:
        """Waits for the peer to read its replies first, and lets others run between frames that came together."""
        if self.is_full:
            await self._drained.wait()
        frame = await self.recv(decode=False)
        if not self._has_new_data:
            await asyncio.sleep(0)  # Requests that need no database would otherwise never yield.
        self._has_new_data = False
        return frame

    def send_now(self, frame: bytes) -> None:
        broadcast((self,), frame, text=True)

    def forget_headers(self) -> None:
        """Those of the handshake, which are a few kilobytes for as long as the connection lasts."""
        for message in (self.request, self.response):
            if message:
                message.headers.clear()

    def abort(self) -> None:
        self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        super().connection_made(transport)

    def data_received(self, data: bytes) -> None:
        self._has_new_data = True
        super().data_received(data)
        # The library answers pings by itself, however full the buffer is.
        if self.is_full and self._transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            self.abort()

    def pause_writing(self) -> None:
        super().pause_writing()
        self.is_full, self._drained = True, asyncio.Event()
        # Keepalive cannot evict this peer, since the ping and the close would wait in the same buffer.
        self._stall = asyncio.get_running_loop().call_later(STALL_SECONDS, self.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._stop_waiting()
        if self.on_drained:
            self.on_drained()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._stop_waiting()
        self._break_cycles()

    def _stop_waiting(self) -> None:
        if self.is_full:
            self.is_full = False
            self._stall.cancel()
            self._drained.set()

    def _break_cycles(self) -> None:
        """Undocumented: the parser and its errors refer to themselves, and no public call lets go of them.

        Every closed connection would stay until the next long collection. tests/web/test_memory.py holds this.
        """
        self.protocol.parser.close()
        for error in filter(None, (self.protocol.parser_exc, self.protocol.handshake_exc)):
            error.__traceback__ = error.__cause__ = None

    def send_data(self) -> None:
        """Undocumented: the library hangs up on a request that it cannot read, before any public hook is called.

        A proxy takes that for a dead server, so it is answered here. tests/web/test_socket.py holds this.
        """
        error = self.protocol.handshake_exc
        if isinstance(error, InvalidMessage) and not self._refused and not isinstance(error.__cause__, EOFError):
            self._refused = True
            text = "Only well-formed GET and HEAD requests without a body are served.\n"
            self._transport.write(self.respond(HTTPStatus.BAD_REQUEST, text).serialize())
        super().send_data()
