"""One port for the client's files, `/ws` and `/healthz`, and a second for metrics if it is asked for."""

import asyncio
import logging
import os
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any, cast

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from klondike.errors import BadRequest, Unavailable
from klondike.node import Node
from klondike.shipped import shipped
from klondike.web import downloads
from klondike.web.addresses import client_address, is_local, is_trusted, origin_is_own, urls
from klondike.web.conversation import Conversation
from klondike.web.cookies import TokenCookie
from klondike.web.files import Files
from klondike.web.frames import MAX_FRAME_BYTES
from klondike.web.links import without_punctuation
from klondike.web.metrics import Metrics, Prometheus
from klondike.web.pages import Pages
from klondike.web.previews import Previews
from klondike.web.proxies import NO_UPGRADE, OTHER_ORIGIN, PATH_CUT, UNTRUSTED, ProxyWarnings
from klondike.web.qr_codes import QrCodes
from klondike.web.responses import listed, plain
from klondike.web.site import Site
from klondike.web.socket import Socket

STOP_SECONDS = 5.0

# The library logs every handshake, and a traceback for each port scan; at debug level it would log tokens.
_library_logger = logging.getLogger("klondike.websockets")
_library_logger.setLevel(logging.ERROR)
_library_logger.addFilter(lambda record: "handshake failed" not in str(record.msg))


class WebServer:
    def __init__(self, node: Node, site: Site) -> None:
        self._node, self._site = node, site
        self._files = Files(shipped("client"))
        self._pages = Pages(self._files, Previews(node), site, node.context.settings)
        self._qr_codes = QrCodes(node.context.limits.qr_codes)
        self._cookie = TokenCookie(node.store.secret, site.root)
        self._conversations: dict[Conversation, Socket] = {}
        self._by_address: Counter[str] = Counter()
        self._metrics = Metrics() if site.metrics_port is None else Prometheus(node, self.connections)
        self._warnings = ProxyWarnings()
        self._network_urls: list[str] = []
        self._listeners: list[Server] = []
        self._health: tuple[float, asyncio.Task[bool]] | None = None

    def connections(self) -> int:
        return len(self._conversations)

    async def start(self) -> int:
        """Returns the port, which is the system's choice if it was given as 0."""
        port = await self._listen(self._site.host, self._site.port, self._route)
        self._network_urls = urls(self._site.host, port, self._site.guess_address)[1:]
        if self._site.metrics_port is not None:
            await self._listen(self._site.metrics_host, self._site.metrics_port, self._route_metrics)
        return port

    async def stop(self) -> None:
        """Lets each request under way be committed and answered, and then tells its page to reconnect."""
        for listener in self._listeners:
            listener.close(close_connections=False)
        for conversation in self._conversations:
            conversation.end(CloseCode.SERVICE_RESTART, "the server is restarting")
        deadline = time.monotonic() + STOP_SECONDS
        while self._conversations and time.monotonic() < deadline:
            await asyncio.sleep(0.01)
        for socket in self._conversations.values():
            socket.abort()

    async def _listen(self, host: str, port: int, route: Callable[[Any, Request], Awaitable[Response | None]]) -> int:
        try:
            listener = await serve(
                self._converse,
                host,
                port,
                process_request=route,
                create_connection=Socket,
                compression=None,  # Compression would treble a connection's memory, and halve the moves per second.
                max_size=MAX_FRAME_BYTES,
                max_queue=8,
                close_timeout=2,
                server_header=None,
                logger=_library_logger,
                backlog=1024,
            )
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror or error
            raise Unavailable(f"Cannot listen on {host} port {port}: {cause}.") from None
        except UnicodeError:
            raise BadRequest(f"{host!r} is not a host name or an address.") from None
        self._listeners.append(listener)
        return int(next(iter(listener.sockets)).getsockname()[1])

    async def _route(self, socket: ServerConnection, request: Request) -> Response | None:
        root, (address, mark, query) = self._site.root, request.path.partition("?")
        path = address.removeprefix(root) if address.startswith(f"{root}/") else None
        if request.method not in ("GET", "HEAD"):
            return plain(request, HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD are served.", Allow="GET, HEAD")
        if "/healthz" in (address, path):
            if await self._is_healthy():
                return plain(request, HTTPStatus.OK, "ok")
            return plain(request, HTTPStatus.SERVICE_UNAVAILABLE, "The database is not taking writes.")
        if path is None and address in (root, "/"):
            if address == "/" and "X-Forwarded-For" in request.headers:
                self._warnings.log(PATH_CUT, root)
            return plain(request, HTTPStatus.FOUND, f"The site is at {root}/", Location=f"{root}/{mark}{query}")
        if path == "/qr.svg":
            return await self._qr_codes.answer(request, query, self._url_for_others(socket, request))
        if path == "/cookie":
            return self._cookie.set(request)
        if path and path.startswith("/download/"):
            return await downloads.answer(self._node, cast(Socket, socket), request, path.removeprefix("/download/"))
        if path == "/ws":
            return self._refusal_to_connect(socket, request)
        if path == "/index.html":
            return plain(request, HTTPStatus.FOUND, f"The site is at {root}/", Location=f"{root}/{mark}{query}")
        if path == "/manifest.webmanifest":
            return self._files.manifest(self._node.context.settings["name"]).answer(request)
        if path and (file := await self._files.answer(request, path)):
            return file
        if (meant := self._link_meant(request.path)) and meant != request.path:
            return plain(request, HTTPStatus.FOUND, f"The page is at {meant}", Location=meant)
        url = self._url_for_others(socket, request)
        return await self._pages.answer(request, path, url)

    def _link_meant(self, target: str) -> str | None:
        """Strips a sentence's punctuation from the end of a link. Returns the rest if it is a screen's address."""
        root, meant = self._site.root, without_punctuation(target)
        address = meant.partition("?")[0]
        return meant if f"{address}/".startswith(f"{root}/") and address.removeprefix(root) in self._pages else None

    def _url_for_others(self, socket: ServerConnection, request: Request) -> str | None:
        """The site's URL for shared links. A player on this machine sees `localhost`, which a friend cannot open."""
        is_here = is_local(_peer(socket), listed(request, "Host")) and "X-Forwarded-For" not in request.headers
        return self._site.public_url or (self._network_urls[0] if is_here and self._network_urls else None)

    def _refusal_to_connect(self, socket: ServerConnection, request: Request) -> Response | None:
        origin, host, peer = listed(request, "Origin"), listed(request, "Host"), _peer(socket)
        upgrades = "upgrade" in listed(request, "Connection").lower() and "Upgrade" in request.headers
        if not upgrades or request.protocol != "HTTP/1.1":
            self._warnings.log(NO_UPGRADE)
            return plain(request, HTTPStatus.UPGRADE_REQUIRED, "Only WebSockets are served here.", Upgrade="websocket")
        if not origin_is_own(origin, host, self._site.public_url):
            self._warnings.log(OTHER_ORIGIN, origin, host)
            return plain(request, HTTPStatus.FORBIDDEN, "Pages of other sites may not connect.")
        if "X-Forwarded-For" in request.headers and not is_trusted(peer, self._site.trusted_proxies):
            self._warnings.log(UNTRUSTED, peer)
        if reason := self._reason_if_full(self._address(socket)):
            return plain(request, HTTPStatus.TOO_MANY_REQUESTS, reason)
        return None

    async def _route_metrics(self, socket: ServerConnection, request: Request) -> Response:
        return plain(request, HTTPStatus.OK, self._metrics.page().decode().rstrip())

    async def _converse(self, connection: ServerConnection) -> None:
        socket, address = cast(Socket, connection), self._address(connection)
        # The limits are checked again, because many handshakes can pass the check in `_route` at the same time.
        if reason := self._reason_if_full(address):
            await socket.close(CloseCode.TRY_AGAIN_LATER, reason)
            return
        conversation = Conversation(socket, self._node, self._metrics, address, self._cookie.read(socket.request))
        socket.forget_headers()
        self._conversations[conversation] = socket
        self._by_address[address] += 1
        try:
            await conversation.hold()
        finally:
            del self._conversations[conversation]
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]

    def _address(self, socket: ServerConnection) -> str:
        forwarded_for = listed(socket.request, "X-Forwarded-For") if socket.request else ""
        return client_address(_peer(socket), forwarded_for, self._site.trusted_proxies)

    def _reason_if_full(self, address: str) -> str | None:
        limits = self._node.context.limits
        if self._by_address[address] >= limits.connections_per_address:
            return "This address has too many connections."
        return "The server is full." if len(self._conversations) >= limits.connections else None

    async def _is_healthy(self) -> bool:
        """Probing writes to the database, so all the requests of one second share one probe."""
        if not self._health or (self._health[1].done() and self._health[0] < time.monotonic() - 1):
            self._health = time.monotonic(), asyncio.create_task(self._node.store.is_healthy())
        return await asyncio.shield(self._health[1])


def _peer(socket: ServerConnection) -> str:
    return str((socket.remote_address or [""])[0])
