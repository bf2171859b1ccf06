"""What the parts of a node tell each other. A `Shared` topic also goes to the other nodes, but may be lost."""

from msgspec import Struct

from klondike.runtime.visitor import Visitor


class Topic(Struct, frozen=True, gc=False): ...


class Shared(Topic, frozen=True, array_like=True, tag=True):
    """It holds ids and numbers, and never the news itself: whoever cares reads that from the log."""


class Changed(Shared, frozen=True):
    """Something that can be followed has news: see `Feed`."""

    subject: str
    id: str
    version: int = 0  # Of the stream whose event is the news.


class TokenRevoked(Shared, frozen=True):
    player: str


class Counted(Shared, frozen=True):
    """One node's part of a count of presence."""

    node: str
    serial: int  # Equal topics are relayed as one, which would turn 1, 0, 1 into 1, 0.
    key: str
    count: int


class PresenceChanged(Topic, frozen=True):
    key: str


class NewsMissed(Topic, frozen=True):
    """Shared topics may have been lost."""


class VisitorLeft(Topic, frozen=True):
    """A connection has closed, or stopped speaking for its player."""

    visitor: Visitor


class VisitorBehind(Topic, frozen=True):
    """A connection should be offered the latest of all that it has open."""

    visitor: Visitor
