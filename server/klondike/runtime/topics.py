"""What the parts of a node tell each other. A `Shared` topic also goes to the other nodes, but may be lost."""

from msgspec import Struct

from klondike.rules.options import DrawCount
from klondike.runtime.visitor import Visitor


class Topic(Struct, frozen=True, gc=False): ...


class Shared(Topic, frozen=True, array_like=True, tag=True):
    """A shared topic holds only ids and numbers. A listener reads the news itself from the log."""


class Changed(Shared, frozen=True):
    """Something that can be followed has news: see `Feed`."""

    subject: str
    id: str
    version: int = 0  # The version of the stream whose event caused the change.


class Seeking(Shared, frozen=True):
    """A player is looking for a live duel, and their own node has nobody for them. It is repeated while that holds."""

    node: str
    player: str
    duel: str
    draw: DrawCount
    bot: bool = False


class SettingsChanged(Shared, frozen=True):
    """The owner has changed one of the site's settings."""


class TokenRevoked(Shared, frozen=True):
    player: str


class Counted(Shared, frozen=True):
    """How many connections one node has in one seat."""

    node: str
    serial: int  # The relay drops repeated topics, so without this the counts 1, 0, 1 would arrive as 1, 0.
    key: str
    count: int


class PresenceChanged(Topic, frozen=True):
    key: str


class NewsMissed(Topic, frozen=True):
    """Shared topics may have been lost."""


class VisitorLeft(Topic, frozen=True):
    """A connection has closed, or no longer belongs to its player."""

    visitor: Visitor


class VisitorBehind(Topic, frozen=True):
    """A connection may have missed pushes, and should be sent the latest of everything that it follows."""

    visitor: Visitor
