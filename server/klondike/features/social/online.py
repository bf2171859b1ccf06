"""Who is online, on all nodes, and what is waiting for a player."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Iterable
from itertools import islice

import msgspec
from msgspec import Struct

from klondike.features.accounts.names import Named
from klondike.runtime.context import Context
from klondike.runtime.feed import Feed
from klondike.runtime.tasks import in_slices
from klondike.runtime.topics import PresenceChanged
from klondike.runtime.visitor import Visitor
from klondike.store.queries import social

SITE = "site"
MOST_NAMES = 50
PAUSE_MS, TOLD_PER_SECOND = 3000, 200  # Between two looks. A larger crowd is told less often.


class PresenceView(Struct, tag="presence"):
    online: int  # The reader among them.
    names: list[Named]  # Of others: on a closed site any member, and otherwise those who follow each other.
    duels: list[int]  # The draws in which somebody else is seeking a duel.
    races: int  # Public lobbies whose host is there.


class Online(Feed):
    subject = "presence"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.players: set[str] = set()
        self.bots: set[str] = set()  # They are never counted or named as online.
        # Duels and races fill these in.
        self.seekers: Callable[[], Iterable[tuple[str, int]]] = tuple
        self.lobbies: Callable[[], Awaitable[int]]
        context.bus.subscribe(PresenceChanged, self._came_or_went)

    async def open(self, visitor: Visitor) -> PresenceView:
        follower = self.follow(visitor, SITE)
        if len(self.followers(SITE)) == 1:
            self._look_again()
        shown = (await self._views([visitor.player]))(visitor.player)
        follower.version = hash(msgspec.json.encode(shown))
        return shown

    def hurry(self) -> None:
        """Tells of a seeker at once, since they wait only seconds. In a crowd they find someone unannounced."""
        if len(self.followers(SITE)) <= TOLD_PER_SECOND and len(self.players) <= TOLD_PER_SECOND:
            self.refresh(SITE)

    async def catch_up(self) -> None:
        """Nothing can be missed, since each look comes by the clock."""

    async def push(self, id: str) -> None:
        """A follower's version is the hash of what they were last told, so that nothing is told twice."""
        self._look_again()
        view = await self._views({visitor.player for visitor in self.followers(SITE)})
        async for some in in_slices(list(self.followers(SITE).items())):
            for visitor, follower in some:
                frame = msgspec.json.encode(view(visitor.player))
                if visitor in self.followers(SITE) and hash(frame) != follower.version and visitor.channel.push(frame):
                    follower.version = hash(frame)

    def _look_again(self) -> None:
        pause_ms = max(PAUSE_MS, 1000 * len(self.followers(SITE)) // TOLD_PER_SECOND)
        self.wake_at(SITE, [self.context.clock() + pause_ms])

    async def _views(self, readers: Collection[str]) -> Callable[[str], PresenceView]:
        """Reads all that these players' views need at once."""
        store, is_closed = self.context.store, self.context.invite_only
        friends: dict[str, set[str]] = defaultdict(set)
        if not is_closed:
            follows = {pair for pair in await store.read(social.tied, readers, "follows") if pair[1] in self.players}
            back = await store.read(social.tied, {other for _, other in follows}, "follows")
            for reader, other in follows:
                friends[reader] |= {other} if (other, reader) in back else set()
        candidates = {*self.players} if is_closed else set().union(*friends.values())
        named = {row.id: Named.in_row(row.id, row) for row in await store.read(social.nameable, candidates)}
        races, seekers = await self.lobbies(), [*islice(self.seekers(), 20)]

        def view(reader: str) -> PresenceView:
            ids = named if is_closed else sorted(friends[reader] & named.keys(), key=lambda id: named[id].name or "")
            names = [*islice((named[each] for each in ids if each != reader), MOST_NAMES)]
            return PresenceView(
                len(self.players), names, sorted({draw for who, draw in seekers if who != reader}), races
            )

        return view

    def _came_or_went(self, topic: PresenceChanged) -> None:
        subject, player, _ = topic.key.split("/")
        if (online := {"player": self.players, "bot": self.bots}.get(subject)) is not None:
            (online.add if self.context.presence.count(topic.key) else online.discard)(player)
