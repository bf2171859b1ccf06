"""Hosting, joining and following races."""

from typing import Annotated

from msgspec import Meta

from klondike.features.races import Races
from klondike.features.races.feed import RaceList
from klondike.features.races.view import RaceView
from klondike.game.race import Race
from klondike.rules.options import Choices
from klondike.runtime.requests import Ok, Reading, Request
from klondike.runtime.visitor import Visitor


class RaceCreate(Request, tag="race_create"):
    rules: Choices | None = None
    minutes: Annotated[float, Meta(ge=0.001, le=180)] = 10
    public: bool = False
    cost = 10

    async def answer(self, races: Races, visitor: Visitor) -> RaceView:
        visitor.check_room(races.context.limits)
        rules, limit_ms = (self.rules or Choices()).rules(), round(self.minutes * 60_000)
        race = await races.lobbies.create(visitor.player, self.key, rules, limit_ms, self.public)
        return await races.feed.open(visitor, race)


class InRace(Request):
    race: str


class RaceJoin(InRace, tag="race_join"):
    async def answer(self, races: Races, visitor: Visitor) -> RaceView:
        visitor.check_room(races.context.limits)
        return await races.feed.open(visitor, await races.lobbies.join(visitor.player, self.race))


class RaceOpen(InRace, tag="race_open"):
    async def answer(self, races: Races, visitor: Visitor) -> RaceView:
        return await races.feed.open(visitor, await races.context.find(Race, self.race))


class RaceClose(InRace, tag="race_close"):
    async def answer(self, races: Races, visitor: Visitor) -> Ok:
        races.feed.unfollow(visitor, self.race)
        return Ok()


class RaceLeave(InRace, tag="race_leave"):
    lobby_only: bool = False  # If so, a request that arrives after the start does not resign the game.

    async def answer(self, races: Races, visitor: Visitor) -> RaceView:
        if not (await races.lobbies.leave(visitor.player, self.race, self.lobby_only)).started:
            races.feed.unfollow(visitor, self.race)
        return await races.feed.show(visitor, self.race)


class RaceRemove(InRace, tag="race_remove"):
    player: str

    async def answer(self, races: Races, visitor: Visitor) -> RaceView:
        await races.lobbies.remove(visitor.player, self.race, self.player)
        return await races.feed.show(visitor, self.race)


class RaceStart(InRace, tag="race_start"):
    async def answer(self, races: Races, visitor: Visitor) -> RaceView:
        if visitor not in races.feed.followers(self.race):
            visitor.check_room(races.context.limits)
        return await races.feed.open(visitor, await races.lobbies.start(visitor.player, self.race))


class RaceRematch(InRace, tag="race_rematch"):
    async def answer(self, races: Races, visitor: Visitor) -> RaceView:
        visitor.check_room(races.context.limits)
        return await races.feed.open(visitor, await races.lobbies.rematch(visitor.player, self.race))


class ListRaces(Reading, tag="list_races"):
    async def answer(self, races: Races, visitor: Visitor) -> RaceList:
        return await races.feed.lobbies(visitor.player)
