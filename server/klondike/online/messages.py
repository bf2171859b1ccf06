"""Reading a server's messages into the very structs that the server wrote them from."""

from typing import Any

import msgspec

from klondike import errors
from klondike.errors import Refusal, Stale
from klondike.game.view import View
from klondike.node import HANDLERS, PUSHES
from klondike.online.connection import Message

_PUSHES = {push.__struct_config__.tag: push for push in PUSHES}
_REFUSALS = {each.code: each for each in Refusal.__subclasses__() if each.__module__ == errors.__name__}


def reply_to(kind: str, message: Message) -> Any:
    """A reply to a request that this release does not know stays a dictionary."""
    return _read(message, HANDLERS[kind].reply) if kind in HANDLERS else message


def push_in(message: Message) -> Any:
    return _read(message, _PUSHES[message["type"]]) if message["type"] in _PUSHES else None


def refusal_in(error: Message) -> Refusal:
    if error["code"] == Stale.code:
        return Stale(_read(error["game"], View))
    return _REFUSALS.get(error["code"], errors.Failed)(error["message"])


def _read(message: Message, shape: Any) -> Any:
    # Through JSON, since some fields have numbers for keys, and long lists stay as raw JSON.
    return msgspec.json.decode(msgspec.json.encode(message), type=shape)
