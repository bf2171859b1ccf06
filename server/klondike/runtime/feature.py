"""What a node asks of each feature."""

from pathlib import Path
from typing import ClassVar, NamedTuple

from msgspec import Struct

from klondike.phrases import Phrase
from klondike.runtime.context import Context
from klondike.runtime.feed import Feed

PRUNE_SECONDS = 600


class Preview(NamedTuple):
    """The title and text shown for a shared link. Anyone who has the link can read them, without being a player."""

    title: Phrase | str  # A string is somebody's own words, and is not translated.
    text: Phrase | str = ""


class Download(NamedTuple):
    name: str  # What the browser saves it as.
    path: Path


class Feature:
    """A feature makes its parts and subscribes to topics when it is built. The command line never calls `start`."""

    pushes: ClassVar[tuple[type[Struct], ...]] = ()

    def __init__(self, context: Context) -> None:
        self.context = context
        self.feeds: dict[str, Feed] = {}  # Keyed by the name of the metric that reports the feed's size.

    def start(self) -> None:
        """Begin the background tasks of a node that serves."""

    async def preview(self, path: list[str]) -> Preview | None:
        """Previews a link to one of the feature's screens, such as `["race", ID]`. It must not write or name a card."""
        return None

    async def download(self, ticket: str) -> Download | None:
        """The file at `/download/TICKET`, if this feature gave that ticket out."""
        return None

    def sizes(self) -> dict[str, int]:
        """The size of each thing in memory that grows with use, keyed by the name of its metric."""
        return {name: len(feed) for name, feed in self.feeds.items()}
