"""Duelling, and reading the ladder and profiles."""

from typing import Literal

from klondike.features.duels import Duels
from klondike.features.duels.challenges import ChallengeView
from klondike.features.duels.standings import Ladder, ProfileView
from klondike.features.duels.view import DuelView
from klondike.rules.options import Rules
from klondike.runtime.requests import Cursor, Id, Ok, Reading, Request
from klondike.runtime.visitor import Visitor


class StartDuel(Request, tag="duel"):
    draw: Literal[1, 3] = 1
    cost = 10

    async def answer(self, duels: Duels, visitor: Visitor) -> DuelView:
        visitor.check_room(duels.context.limits)
        shown = await duels.duelling.start(visitor.player, visitor.address, self.key, Rules(self.draw))
        return duels.feed.opened(visitor, shown)


class Seek(Request, tag="seek"):
    draw: Literal[1, 3] = 1
    cost = 10
    aside = True

    async def answer(self, duels: Duels, visitor: Visitor) -> DuelView:
        visitor.check_room(duels.context.limits)
        return duels.feed.opened(
            visitor, await duels.seekers.seek(visitor.player, visitor.address, self.key, self.draw)
        )


class OfferChallenge(Request, tag="challenge"):
    player: Id | None = None
    draw: Literal[1, 3] = 1
    rated: bool = True
    cost = 10

    async def answer(self, duels: Duels, visitor: Visitor) -> ChallengeView:
        visitor.check_room(duels.context.limits)
        return await duels.challenges.offer(visitor, self.key, self.player, self.draw, self.rated)


class InChallenge(Request):
    challenge: Id


class OpenChallenge(InChallenge, tag="challenge_open"):
    async def answer(self, duels: Duels, visitor: Visitor) -> ChallengeView:
        return await duels.challenges.open(visitor, self.challenge)


class CloseChallenge(InChallenge, tag="challenge_close"):
    cost = 1

    async def answer(self, duels: Duels, visitor: Visitor) -> Ok:
        duels.challenges.unfollow(visitor, self.challenge)
        return Ok()


class AcceptChallenge(InChallenge, tag="challenge_accept"):
    cost = 10

    async def answer(self, duels: Duels, visitor: Visitor) -> DuelView | ChallengeView:
        visitor.check_room(duels.context.limits)
        return await duels.challenges.accept(visitor, self.key, self.challenge)


class DeclineChallenge(InChallenge, tag="challenge_decline"):
    async def answer(self, duels: Duels, visitor: Visitor) -> ChallengeView:
        return await duels.challenges.refuse(visitor.player, self.challenge)


class OpenDuel(Request, tag="duel_open"):
    duel: str

    async def answer(self, duels: Duels, visitor: Visitor) -> DuelView:
        return duels.feed.opened(visitor, await duels.duelling.show(visitor.player, self.duel))


class GetLadder(Reading, tag="ladder"):
    draw: Literal[1, 3] = 1
    following: bool = False
    bots: bool = False
    after: Cursor | None = None

    async def answer(self, duels: Duels, visitor: Visitor) -> Ladder:
        return await duels.standings.ladder(visitor.player, self.draw, self.following, self.bots, self.after)


class GetProfile(Reading, tag="profile"):
    player: str | None = None

    async def answer(self, duels: Duels, visitor: Visitor) -> ProfileView:
        return await duels.standings.profile(visitor.player, visitor.player if self.player is None else self.player)
