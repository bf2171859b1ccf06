"""Sending a file of any size. The WebSocket library can only answer with a body that it holds in memory."""

import asyncio
import os
import socket
from contextlib import suppress
from http import HTTPStatus

from websockets.http11 import Request, Response

from klondike.node import Node
from klondike.runtime.feature import Download
from klondike.web.responses import attachment, plain
from klondike.web.socket import Socket

CHUNK_BYTES = 256 * 1024
STALL_SECONDS = 60.0


async def answer(node: Node, connection: Socket, request: Request, ticket: str) -> Response:
    """A HEAD does not use the ticket up, since some browsers send one before they download."""
    if request.method == "HEAD":
        return plain(request, HTTPStatus.METHOD_NOT_ALLOWED, "Only GET is served here.", Allow="GET")
    if download := await node.download(ticket):
        node.context.tasks.start(_send(await connection.take_over(), request, download))
    # After a take-over the library's connection is closed, so this goes nowhere.
    return plain(request, HTTPStatus.NOT_FOUND, "This link has been used, or has expired.")


async def _send(peer: socket.socket, request: Request, download: Download) -> None:
    """A failure closes the socket short of the length that was announced, so the browser knows of it."""
    loop = asyncio.get_running_loop()
    with peer, suppress(OSError), download.path.open("rb") as file:
        chunk = attachment(request, download.name, os.fstat(file.fileno()).st_size).serialize()
        while chunk:
            async with asyncio.timeout(STALL_SECONDS):
                await loop.sock_sendall(peer, chunk)
            chunk = await asyncio.to_thread(file.read, CHUNK_BYTES)
