"""From a frame to a request, and from an answer to a frame."""

import operator
import re
from functools import reduce
from typing import Any, Literal

import msgspec
from msgspec import UNSET, Struct, UnsetType

from klondike.errors import BadRequest, Refusal, Revoked, RevokedBy, Stale
from klondike.game.shapes import misfit
from klondike.node import HANDLERS
from klondike.phrases import Phrase
from klondike.runtime.requests import Id, Request
from klondike.store.databases.base import Outage

MAX_FRAME_BYTES = 64 * 1024
MAX_BRACKETS = 64  # Objects and lists in one frame, and so its nesting too.

_ANY_REQUEST = reduce(operator.or_, (handler.request for handler in HANDLERS.values()))
_REQUEST: msgspec.json.Decoder[Request] = msgspec.json.Decoder(_ANY_REQUEST)
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_encode = msgspec.json.Encoder().encode


class Unreadable(BadRequest):
    def __init__(self, message: str, request_id: str | None = None) -> None:
        super().__init__(message)
        self.request_id = request_id


class _Addressed(Struct):
    id: Id


class Error(Struct, tag="error"):
    code: str
    message: str
    game: Any = UNSET
    cause: Literal["database"] | RevokedBy | UnsetType = UNSET
    phrase: Phrase | UnsetType = UNSET  # Left out where the message has no placeholders, and so is its own key.

    @classmethod
    def of(cls, refusal: Refusal) -> "Error":
        view = refusal.view if isinstance(refusal, Stale) else UNSET
        phrase = refusal.phrase if refusal.phrase.values else UNSET
        error = cls(refusal.code, str(refusal), view, phrase=phrase)
        if isinstance(refusal, Outage | Revoked):
            error.cause = refusal.by if isinstance(refusal, Revoked) else "database"
        return error


def read(frame: bytes) -> Request:
    if _brackets(frame) > MAX_BRACKETS and _brackets(_STRING.sub(b"", frame)) > MAX_BRACKETS:
        raise Unreadable(f"A frame can hold at most {MAX_BRACKETS} objects and lists.", _id_in(frame))
    try:
        return _REQUEST.decode(frame)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise Unreadable(misfit(frame, _ANY_REQUEST), _id_in(frame)) from None


def reply(request_id: str | None, message: Struct) -> bytes:
    return b'%b,"re":%b}' % (_encode(message)[:-1], _encode(request_id))


def _brackets(frame: bytes) -> int:
    return frame.count(b"{") + frame.count(b"[")


def _id_in(frame: bytes) -> str | None:
    try:
        return msgspec.json.decode(frame, type=_Addressed).id
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None
