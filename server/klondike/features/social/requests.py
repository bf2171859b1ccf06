"""Following, blocking and hiding, the inbox, and who is online."""

from typing import Annotated

from msgspec import Meta

from klondike.features.social import Social
from klondike.features.social.circles import CircleView
from klondike.features.social.inbox import InboxView
from klondike.features.social.online import PresenceView
from klondike.game.circle import Hid, ReadInbox
from klondike.runtime.requests import Id, Ok, Reading, Request
from klondike.runtime.visitor import Visitor


class GetCircle(Reading, tag="circle"):
    async def answer(self, social: Social, visitor: Visitor) -> CircleView:
        return await social.circles.show(visitor.player)


class Follow(Request, tag="follow"):
    player: Id
    following: bool = True
    cost = 10

    async def answer(self, social: Social, visitor: Visitor) -> Ok:
        await social.circles.tie(visitor.player, self.player, "follows", self.following)
        return Ok()


class Block(Request, tag="block"):
    player: Id
    blocked: bool = True
    cost = 10

    async def answer(self, social: Social, visitor: Visitor) -> Ok:
        await social.circles.tie(visitor.player, self.player, "blocks", self.blocked)
        return Ok()


class Hide(Request, tag="hide"):
    hidden: bool = True
    cost = 10

    async def answer(self, social: Social, visitor: Visitor) -> Ok:
        await social.circles.change(
            visitor.player, Hid(self.hidden), lambda now: bool(now and now.hidden) != self.hidden
        )
        return Ok()


class GetInbox(Reading, tag="inbox"):
    cost = 10

    async def answer(self, social: Social, visitor: Visitor) -> InboxView:
        return await social.inbox.open(visitor)


class InboxRead(Request, tag="inbox_read"):
    until: Annotated[int, Meta(ge=0, le=10**15)]
    cost = 10

    async def answer(self, social: Social, visitor: Visitor) -> Ok:
        until = min(self.until, social.context.clock())
        await social.circles.change(visitor.player, ReadInbox(until), lambda now: not now or now.read_until < until)
        return Ok()


class GetPresence(Reading, tag="presence"):
    async def answer(self, social: Social, visitor: Visitor) -> PresenceView:
        return await social.online.open(visitor)
