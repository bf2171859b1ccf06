"""The client's files. They are read once, at start, so no request's path ever reaches the file system."""

import gzip
import hashlib
import re
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
SCREENS = re.compile(r"/(help|games|daily|deals|stats|account|races)?/?|/(deal|game|leaderboard|compare|race)/[^.]+")
GUARDS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


class _File(NamedTuple):
    type: str
    etag: str
    plain: bytes
    packed: bytes


class Pages:
    def __init__(self, folder: Path) -> None:
        paths = [path for path in folder.rglob("*") if path.suffix in TYPES and path.is_file()]
        self._files = {"/" + path.relative_to(folder).as_posix(): _load(path) for path in paths}
        self._files["/favicon.ico"] = self._files["/icons/icon-192.png"]

    def answer(self, request: Request, path: str) -> Response:
        file = self._files.get("/index.html" if SCREENS.fullmatch(path) else path)
        if not file:
            return plain(request, HTTPStatus.NOT_FOUND, "There is no such page.")
        headers = {"Content-Type": file.type, "ETag": file.etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if file.etag[2:] in listed(request, "If-None-Match"):
            return _response(request, HTTPStatus.NOT_MODIFIED, headers, None)
        wants_gzip = re.search(r"gzip(?!\s*;\s*q=0(\.0*)?\s*(,|$))", listed(request, "Accept-Encoding"))
        if wants_gzip and len(file.packed) < len(file.plain):
            return _response(request, HTTPStatus.OK, headers | {"Content-Encoding": "gzip"}, file.packed)
        return _response(request, HTTPStatus.OK, headers, file.plain)


def plain(request: Request, status: HTTPStatus, text: str, **headers: str) -> Response:
    usual = {"Content-Type": "text/plain; charset=utf-8", "Cache-Control": "no-store"}
    return _response(request, status, usual | headers, f"{text}\n".encode())


def listed(request: Request, header: str) -> str:
    """A header that is repeated reads as one list."""
    return ",".join(request.headers.get_all(header))


def _response(request: Request, status: HTTPStatus, headers: dict[str, str], body: bytes | None) -> Response:
    length = {} if body is None else {"Content-Length": str(len(body))}
    sent = b"" if body is None or request.method == "HEAD" else body
    return Response(status, status.phrase, Headers(headers | length | GUARDS | {"Connection": "close"}), sent)


def _load(path: Path) -> _File:
    content = path.read_bytes()
    etag = f'W/"{hashlib.sha256(content).hexdigest()[:16]}"'  # Weak, since it stands for both encodings.
    return _File(TYPES[path.suffix], etag, content, gzip.compress(content, mtime=0))
