"""HTTP answers: the headers that all of them carry, compression, and revalidation."""

import gzip
import hashlib
import re
from email.utils import formatdate
from functools import cached_property
from http import HTTPStatus

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

FOR_GOOD = "max-age=31536000, immutable"
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
GUARDS = {"Content-Security-Policy": POLICY, "X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer"}


class Document:
    """A body that is served with an ETag, and gzipped for browsers that accept that."""

    def __init__(self, kind: str, content: bytes) -> None:
        self.kind, self.content = kind, content
        self.hash = digest(content)

    @cached_property
    def _compressed(self) -> bytes:
        return gzip.compress(self.content, mtime=0)

    def answer(
        self,
        request: Request,
        keep: str = "no-cache",
        policy: str = POLICY,
        vary: str = "",
        status: HTTPStatus = HTTPStatus.OK,
    ) -> Response:
        etag = f'W/"{self.hash}"'  # The tag is weak, since the plain and the gzipped body share it.
        headers = {"Content-Type": self.kind, "ETag": etag, "Cache-Control": keep, "Vary": f"Accept-Encoding{vary}"}
        headers["Content-Security-Policy"] = policy
        if status is HTTPStatus.OK and etag[2:] in listed(request, "If-None-Match"):
            return _response(request, HTTPStatus.NOT_MODIFIED, headers, None)
        wants_gzip = re.search(r"gzip(?!\s*;\s*q=0(\.0*)?\s*(,|$))", listed(request, "Accept-Encoding"))
        if wants_gzip and len(self._compressed) < len(self.content):
            return _response(request, status, headers | {"Content-Encoding": "gzip"}, self._compressed)
        return _response(request, status, headers, self.content)


def plain(request: Request, status: HTTPStatus, text: str, **headers: str) -> Response:
    usual = {"Content-Type": "text/plain; charset=utf-8", "Cache-Control": "no-store"}
    return _response(request, status, usual | headers, f"{text}\n".encode())


def attachment(request: Request, name: str, size: int) -> Response:
    """The head of an answer whose body is sent after it. No cache may keep it, and nginx does not spool it to disk."""
    headers = {"Content-Type": "application/octet-stream", "Content-Disposition": f'attachment; filename="{name}"'}
    headers |= {"Content-Length": str(size), "Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return _response(request, HTTPStatus.OK, headers, None)


def unreadable() -> Response:
    """The answer to a request that could not be parsed."""
    text = "Only well-formed GET and HEAD requests without a body are served."
    return plain(Request("/", Headers()), HTTPStatus.BAD_REQUEST, text)


def listed(request: Request, header: str) -> str:
    """A header's value, or "" if it is absent. The values of a repeated header are joined by commas."""
    return ",".join(request.headers.get_all(header))


def _response(request: Request, status: HTTPStatus, headers: dict[str, str], body: bytes | None) -> Response:
    length = {} if body is None else {"Content-Length": str(len(body))}
    sent = b"" if body is None or request.method == "HEAD" else body
    usual = {"Date": formatdate(usegmt=True), "Connection": "close"}
    return Response(status, status.phrase, Headers(GUARDS | headers | length | usual), sent)


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:10]
