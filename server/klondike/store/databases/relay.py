"""Telling the other nodes that something is worth reading again. A notice can be lost, so it never carries the news."""

import secrets
from collections.abc import Callable


class Relay:
    """The base class does nothing, which suits a node that is alone."""

    def __init__(self) -> None:
        self.node = secrets.token_hex(4)
        self.on_topic: Callable[[str], None] = lambda topic: None
        self.on_gap: Callable[[], None] = lambda: None  # Called when notices may have been missed.

    def has_company(self) -> bool:
        return False

    def send(self, topic: str) -> None:
        """A topic is under 80 bytes, without spaces."""

    async def run(self) -> None: ...
