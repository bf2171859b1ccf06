"""A copy of the page's token. Safari erases what a script has stored after a week away, but keeps a server's cookie."""

import re
from http import HTTPStatus

from websockets.http11 import Request, Response

from klondike.runtime.ids import derived_id
from klondike.web.responses import listed, plain

LONGEST_SECONDS = 400 * 86_400  # The most that browsers grant.
_TOKEN = r"[A-Za-z0-9_-]{1,128}"


class TokenCookie:
    def __init__(self, secret: bytes, root: str) -> None:
        self._path = f"{root}/ws"
        self._name = f"klondike-{derived_id(secret, 'cookie')}"  # Servers on one host need different names.

    def set(self, request: Request) -> Response:
        """The token comes in a custom header, because browsers do not let other sites' pages send one."""
        if not re.fullmatch(_TOKEN, token := listed(request, "Klondike-Token")):
            return plain(request, HTTPStatus.BAD_REQUEST, "The header Klondike-Token must hold a token.")
        cookie = f"{self._name}={token}; Path={self._path}; Max-Age={LONGEST_SECONDS}; HttpOnly; SameSite=Strict"
        secure = "; Secure" if request.path.endswith("?https") else ""  # Behind a proxy, only the page can tell.
        return plain(request, HTTPStatus.OK, "ok", **{"Set-Cookie": cookie + secure})

    def read(self, request: Request | None) -> str | None:
        found = request and re.search(rf"(?:^|[;,] *){self._name}=({_TOKEN})", listed(request, "Cookie"))
        return found[1] if found else None
