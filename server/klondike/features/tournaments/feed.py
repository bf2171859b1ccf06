"""Telling those who look at a tournament that it has changed. Each then asks again for the page that they show."""

import asyncio

import msgspec
from msgspec import Struct

from klondike.runtime.feed import Feed
from klondike.runtime.visitor import Visitor

TOLD_PER_SECOND = 25  # Each follower answers a push with a read, so this bounds the reads however many follow.
PAUSE = 1.0  # Seconds between two rounds of telling.


class TournamentChanged(Struct, tag="tournament_changed"):
    tournament: str


class TournamentFeed(Feed):
    subject = "tournament"

    def open(self, visitor: Visitor, id: str) -> None:
        """A connection follows one tournament at a time."""
        self.unfollow_all(visitor)
        self.follow(visitor, id)

    async def push(self, id: str) -> None:
        frame = msgspec.json.encode(TournamentChanged(id))
        for visitor, follower in list(self.followers(id).items()):
            if visitor in self.followers(id) and follower.version < (changes := self.audiences[id].changes):
                if visitor.channel.push(frame):
                    follower.version = changes
                await asyncio.sleep(1 / TOLD_PER_SECOND)
        await asyncio.sleep(PAUSE)
