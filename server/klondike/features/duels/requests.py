"""Duelling, and reading the ladder and profiles."""

from typing import Literal

from klondike.features.duels import Duels
from klondike.features.duels.standings import Ladder, ProfileView
from klondike.features.duels.view import DuelView
from klondike.rules.options import Rules
from klondike.runtime.requests import Cursor, Reading, Request
from klondike.runtime.visitor import Visitor


class StartDuel(Request, tag="duel"):
    draw: Literal[1, 3] = 1
    cost = 10

    async def answer(self, duels: Duels, visitor: Visitor) -> DuelView:
        visitor.check_room(duels.context.limits)
        shown = await duels.duelling.start(visitor.player, visitor.address, self.key, Rules(self.draw))
        return duels.feed.opened(visitor, shown)


class OpenDuel(Request, tag="duel_open"):
    duel: str

    async def answer(self, duels: Duels, visitor: Visitor) -> DuelView:
        return duels.feed.opened(visitor, await duels.duelling.show(visitor.player, self.duel))


class GetLadder(Reading, tag="ladder"):
    draw: Literal[1, 3] = 1
    after: Cursor | None = None

    async def answer(self, duels: Duels, visitor: Visitor) -> Ladder:
        return await duels.standings.ladder(visitor.player, self.draw, self.after)


class GetProfile(Reading, tag="profile"):
    player: str | None = None

    async def answer(self, duels: Duels, visitor: Visitor) -> ProfileView:
        return await duels.standings.profile(visitor.player, visitor.player if self.player is None else self.player)
