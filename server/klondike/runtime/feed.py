"""Following a thing, such as a game, a race, a duel or a tournament, and being pushed its news.

Nothing is queued for a connection that is slow to read. It is sent the latest news once it has caught up.
"""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import ClassVar

from msgspec import Struct

from klondike.runtime.context import Context
from klondike.runtime.topics import Changed, NewsMissed, PresenceChanged, VisitorBehind, VisitorLeft
from klondike.runtime.visitor import Visitor

PUSHES_AT_ONCE = 50  # After this many the event loop gets a turn, so that a crowd of followers delays no move.


class Follower(Struct, gc=False):
    version: int = 0  # The latest news that this follower was sent. Each feed numbers its news in its own way.
    seat: str | None = None  # The follower's role, such as "watching". `Feed.count` counts each seat on all nodes.


@dataclass(slots=True)
class Audience:
    """This node's followers of one thing."""

    followers: dict[Visitor, Follower] = field(default_factory=dict)
    changes: int = 0  # Counts the changes heard of, and serves as the version of a thing that has none of its own.
    alarm: asyncio.TimerHandle | None = None


class Feed:
    """A subclass names its `subject`, and says how to `push`."""

    subject: ClassVar[str]

    def __init__(self, context: Context) -> None:
        self.context = context
        self.audiences: dict[str, Audience] = {}
        context.bus.subscribe(Changed, self._heard)
        context.bus.subscribe(NewsMissed, self._missed)
        context.bus.subscribe(PresenceChanged, self._presence_changed)
        context.bus.subscribe(VisitorBehind, lambda topic: [*map(self.refresh, self.followed_by(topic.visitor))])
        context.bus.subscribe(VisitorLeft, lambda topic: self.unfollow_all(topic.visitor))

    def __len__(self) -> int:
        return len(self.audiences)

    async def push(self, id: str) -> None:
        """Reads the thing, and tells each follower who is behind. It never runs twice at once for one id."""
        raise NotImplementedError

    def changed(self, id: str, version: int) -> None:
        self.audiences[id].changes += 1
        self.refresh(id)

    def seat_changed(self, id: str, seat: str) -> None:
        """Called when the number of connections in a seat has changed on any node."""

    async def catch_up(self) -> None:
        """Pushes everything again, in case a topic was lost or a read failed."""
        for id in self.audiences:
            self.refresh(id)

    def follow(self, visitor: Visitor, id: str) -> Follower:
        """Call this before reading the thing for a reply, so that no change can fall between the two."""
        if follower := self.followers(id).get(visitor):
            return follower
        if not visitor.player:  # The visitor left while its request was under way.
            return Follower()
        visitor.check_room(self.context.limits)
        visitor.following.add((self.subject, id))
        audience = self.audiences.setdefault(id, Audience())
        return audience.followers.setdefault(visitor, Follower(audience.changes))

    def unfollow(self, visitor: Visitor, id: str) -> None:
        if visitor not in self.followers(id):
            return
        self.seat(visitor, id, None)
        visitor.following.remove((self.subject, id))
        audience = self.audiences[id]
        del audience.followers[visitor]
        if not audience.followers:
            self.wake_at(id, ())
            del self.audiences[id]

    def unfollow_all(self, visitor: Visitor) -> None:
        for id in self.followed_by(visitor):
            self.unfollow(visitor, id)

    def followers(self, id: str) -> dict[Visitor, Follower]:
        return self.audiences[id].followers if id in self.audiences else {}

    def followed_by(self, visitor: Visitor) -> list[str]:
        return sorted(id for subject, id in visitor.following if subject == self.subject)

    def seat(self, visitor: Visitor, id: str, seat: str | None) -> None:
        if (follower := self.followers(id).get(visitor)) and (before := follower.seat) != seat:
            follower.seat = seat
            for each, change in ((seat, +1), (before, -1)):
                if each:
                    self.context.presence.change(f"{self.subject}/{id}/{each}", change)

    def count(self, id: str, seat: str) -> int:
        """How many connections have this seat, on all nodes."""
        return self.context.presence.count(f"{self.subject}/{id}/{seat}")

    def refresh(self, id: str) -> None:
        if id in self.audiences:
            self.context.tasks.soon(f"push/{self.subject}/{id}", partial(self.push, id))

    def wake_at(self, id: str, moments: Iterable[int | None]) -> None:
        """Sets an alarm, so that the thing counts as changed at the first of these moments that is still ahead."""
        if not (audience := self.audiences.get(id)):
            return
        if audience.alarm:
            audience.alarm.cancel()
        now = self.context.clock()
        if waits := [moment - now for moment in moments if moment and moment > now]:
            audience.alarm = asyncio.get_running_loop().call_later((min(waits) + 2) / 1000, self.changed, id, 0)

    async def tell(self, id: str, news: Callable[[Visitor, Follower], bytes | None], version: int = 0) -> None:
        """Pushes each follower the frame that `news` makes for them. Those who accept it are then at `version`."""
        for count, (visitor, follower) in enumerate(list(self.followers(id).items()), start=1):
            if visitor in self.followers(id) and (frame := news(visitor, follower)) and visitor.channel.push(frame):
                follower.version = max(follower.version, version)
            if count % PUSHES_AT_ONCE == 0:
                await asyncio.sleep(0)

    def _heard(self, topic: Changed) -> None:
        if topic.subject == self.subject and topic.id in self.audiences:
            self.changed(topic.id, topic.version)

    def _missed(self, topic: NewsMissed) -> None:
        """Anything may have changed. The node calls `catch_up` next."""
        for audience in self.audiences.values():
            audience.changes += 1

    def _presence_changed(self, topic: PresenceChanged) -> None:
        subject, id, seat = topic.key.split("/")
        if subject == self.subject and id in self.audiences:
            self.seat_changed(id, seat)
