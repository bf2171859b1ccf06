"""QR codes of links to this site, and of nothing else."""

import asyncio
import io
from http import HTTPStatus
from urllib.parse import parse_qs

import segno
from cachetools import LRUCache
from websockets.http11 import Request, Response

from klondike.runtime.limits import Allowance, Rate
from klondike.web.addresses import origin_is_own
from klondike.web.responses import Document, listed, plain

LONGEST_LINK = 300  # In bytes.
KEPT = 64  # Codes are cached, because everyone in a lobby asks for the same one.


class QrCodes:
    def __init__(self, rate: Rate) -> None:
        self._allowance = Allowance(rate)
        self._drawn: LRUCache[str, Document] = LRUCache(KEPT)

    async def answer(self, request: Request, query: str, site_url: str | None) -> Response:
        link = parse_qs(query).get("url", [""])[0]
        if not (0 < len(link.encode()) <= LONGEST_LINK and origin_is_own(link, listed(request, "Host"), site_url)):
            refusal = f"url must be a link to this site, of at most {LONGEST_LINK} bytes."
            return plain(request, HTTPStatus.BAD_REQUEST, refusal)
        if not (code := self._drawn.get(link)):
            if not self._allowance.take():
                return plain(request, HTTPStatus.TOO_MANY_REQUESTS, "Too many QR codes at once. Try again shortly.")
            code = self._drawn[link] = await asyncio.to_thread(_draw, link)
        return code.answer(request, "private, max-age=86400")


def _draw(link: str) -> Document:
    picture = io.BytesIO()
    segno.make_qr(link, encoding="utf-8").save(picture, kind="svg", light="white", omitsize=True, xmldecl=False)
    return Document("image/svg+xml", picture.getvalue())
