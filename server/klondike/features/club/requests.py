"""Reading the club's page, and pinning a notice to it."""

from typing import Annotated

from msgspec import Meta

from klondike.features.accounts.moderators import Actor
from klondike.features.club import Club, ClubView
from klondike.runtime.requests import Ok, Reading, Request
from klondike.runtime.visitor import Visitor


class GetClub(Reading, tag="club"):
    cost = 20

    async def answer(self, club: Club, visitor: Visitor) -> ClubView:
        return await club.show()


class Pin(Request, tag="mod_pin"):
    text: Annotated[str, Meta(max_length=4000)] = ""
    cost = 10

    async def answer(self, club: Club, visitor: Visitor) -> Ok:
        await club.pin(Actor(visitor.player, self.key), self.text)
        return Ok()
