"""Pushing a running duel to its player: the opponent's progress, and then the end."""

import msgspec

from klondike.features.duels.duelling import Duelling
from klondike.features.duels.view import AHEAD_MS, DuelView
from klondike.runtime.context import Context
from klondike.runtime.feed import Feed
from klondike.runtime.visitor import Visitor


class DuelFeed(Feed):
    subject = "duel"

    def __init__(self, context: Context, duelling: Duelling) -> None:
        super().__init__(context)
        self._duelling = duelling

    def opened(self, visitor: Visitor, shown: DuelView) -> DuelView:
        if shown.state == "running" and visitor.player:
            self.follow(visitor, shown.duel)
            if shown.live and (shown.starts_in_ms or 0) > 0:  # Nothing can happen before the countdown ends.
                self._wake(shown)
            else:
                self.changed(shown.duel, 0)  # The duel may have changed since it was read.
        return shown

    async def push(self, id: str) -> None:
        if not (followers := [*self.followers(id)]):
            return
        shown = await self._duelling.show(followers[0].player, id)  # They are all connections of one player.
        frame = msgspec.json.encode(shown)
        self._wake(shown)
        for visitor in followers:
            if visitor.channel.push(frame) and shown.state == "over":
                self.unfollow(visitor, id)

    def _wake(self, shown: DuelView) -> None:
        """A push ends the countdown. A recording's progress comes at a steady pace, so its timing tells nothing."""
        now = self.context.clock()
        self.wake_at(shown.duel, [now + (shown.starts_in_ms or 0), None if shown.live else now + AHEAD_MS // 2])
