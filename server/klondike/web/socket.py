"""A WebSocket whose peer cannot block the server, or fill its memory, by no longer reading.

It extends the library's connection through the callbacks of asyncio's protocols.
"""

import asyncio
import socket
from collections.abc import Callable
from typing import Any, cast

from websockets.asyncio.server import ServerConnection, broadcast

from klondike.web.responses import unreadable

STALL_SECONDS = 20.0
MAX_UNSENT_BYTES = 8 * 2**20


class _AnsweringTransport:
    """The library hangs up on a request that it cannot parse, and a proxy takes that silence for a dead server.

    This wrapper of asyncio's transport answers with status 400 in that case.
    """

    __slots__ = ("_transport", "owes_answer")

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport, self.owes_answer = transport, True

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        self.owes_answer = False
        self._transport.write(data)

    def write_eof(self) -> None:
        if self.owes_answer:
            self.write(unreadable().serialize())
        self._transport.write_eof()


class Socket(ServerConnection):
    # Slots save 1.6 kB a socket. With this many attributes in `__dict__`, instances could not share their keys.
    __slots__ = ("_drained", "_has_new_data", "_stall", "_transport", "is_full", "on_drained")
    _drained: asyncio.Event
    _stall: asyncio.TimerHandle

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.on_drained: Callable[[], None] | None = None
        self.is_full = False  # Whether the peer is behind with its reading.
        self._has_new_data = False

    async def next_frame(self) -> bytes:
        """Waits until the peer has read its replies. Other tasks get a turn between frames that arrived together."""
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
        """Frees the handshake's headers, which would take a few kilobytes for as long as the connection lasts."""
        for message in (self.request, self.response):
            if message:
                message.headers.clear()

    def abort(self) -> None:
        self._transport.abort()

    async def take_over(self) -> socket.socket:
        """Ends the library's part before it has answered the request, and returns a socket to the same peer."""
        peer: socket.socket = self._transport.get_extra_info("socket").dup()
        peer.setblocking(False)
        self.abort()
        await self.wait_closed()
        return peer

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = _AnsweringTransport(cast(asyncio.Transport, transport))
        super().connection_made(cast(asyncio.Transport, self._transport))

    def eof_received(self) -> None:
        self._transport.owes_answer = False  # The peer has hung up first.
        super().eof_received()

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

    def _break_cycles(self) -> None:
        """This is the one use of the library's internals: its parser refers to itself, and no public call ends that.

        Otherwise each closed connection keeps 3 kB until a full garbage collection, which this server makes rare.
        tests/web/test_memory.py fails if a release of the library changes this.
        """
        self.protocol.parser.close()
        for error in filter(None, (self.protocol.parser_exc, self.protocol.handshake_exc)):
            error.__traceback__ = error.__cause__ = None

    def _stop_waiting(self) -> None:
        if self.is_full:
            self.is_full = False
            self._stall.cancel()
            self._drained.set()
