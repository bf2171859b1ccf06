"""What a node asks of each feature."""

from typing import ClassVar, NamedTuple

from msgspec import Struct

from klondike.phrases import Phrase
from klondike.runtime.context import Context
from klondike.runtime.feed import Feed

PRUNE_SECONDS = 600


class Preview(NamedTuple):
    """What a shared link unfolds to. Anyone who has the link can read it, without being a player."""

    title: Phrase | str  # A string is somebody's own words, and is not translated.
    text: Phrase | str = ""


class Feature:
    """Building one makes its parts and subscribes them to topics. A command uses them without calling `start`."""

    pushes: ClassVar[tuple[type[Struct], ...]] = ()

    def __init__(self, context: Context) -> None:
        self.context = context
        self.feeds: dict[str, Feed] = {}  # By the name of the metric that counts what is followed.

    def start(self) -> None:
        """Begin the background tasks of a node that serves."""

    async def preview(self, path: list[str]) -> Preview | None:
        """Of a link to one of its screens, such as `["race", ID]`. It must change nothing, and name no card."""
        return None

    def sizes(self) -> dict[str, int]:
        """All that it holds and that grows with use, by the name of its metric."""
        return {name: len(feed) for name, feed in self.feeds.items()}
