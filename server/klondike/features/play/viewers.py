"""Pushing a game's latest view to the other connections that have it open."""

import asyncio
from collections.abc import Awaitable
from functools import partial
from typing import Literal, TypeAlias, cast

import msgspec
from msgspec import Struct

from klondike.errors import Stale
from klondike.game.state import Game
from klondike.game.view import View, for_onlookers, view
from klondike.runtime.feed import Feed, Follower
from klondike.runtime.tasks import in_slices
from klondike.runtime.visitor import Visitor
from klondike.store.queries import games

# A game's owner is "present" or "away" once their page has said so, and "open" before. Anyone else is "watching".
Seat: TypeAlias = Literal["open", "present", "away", "watching"]


class Watchers(Struct, tag="watchers"):
    game: str
    count: int
    present: bool  # Whether its player is at the table.


class Viewers(Feed):
    subject = "game"

    async def open(self, visitor: Visitor, game: Game, watching: bool = False, fresh: bool = False) -> View:
        if visitor not in self.followers(game.id):
            self.sit(visitor, game, "watching" if watching else "open")
        if not fresh:
            await self.context.find(Game, game.id)
        return self.shown(visitor, game)

    def sit(self, visitor: Visitor, game: Game, seat: Seat) -> None:
        if visitor not in self.followers(game.id):
            self.follow(visitor, game.id).version = game.version
        self.seat(visitor, game.id, seat)
        if seat == "watching":
            visitor.channel.push(self._crowd(game.id))

    def shown(self, visitor: Visitor, game: Game) -> View:
        """The newest view that this node knows, for a reply."""
        return self._replied(visitor, view(self.context.store[Game].advance(game)))

    async def answering(self, visitor: Visitor, request: str, playing: Awaitable[View]) -> View:
        """A `play` is answered with the view that it made, so its own connection is not pushed that view too."""
        visitor.playing = request
        try:
            return self._replied(visitor, await playing)
        except Stale as stale:
            self._replied(visitor, cast(View, stale.view))
            raise
        finally:
            visitor.playing = None

    def changed(self, id: str, version: int) -> None:
        """Most moves are made on this node by the only follower, and then there is nothing to read or to push."""
        known = self.context.store[Game].peek(id)
        if not known or known.last.version < version:
            self.refresh(id)
        elif any(_is_behind(known, *each) for each in self.followers(id).items()):
            self.context.tasks.soon(f"show/{id}", partial(self._show, id))

    def seat_changed(self, id: str, seat: str) -> None:
        # Watchers are not told of each other, since each who came would then cost a push to all of them.
        if seat == "watching" or self.count(id, "watching"):
            everyone = seat != "watching"
            self.context.tasks.soon(f"crowd/{everyone}/{id}", partial(self._tell_of_crowd, id, everyone))

    async def catch_up(self) -> None:
        """Thousands of games may be open, so only their versions are read."""
        async for some in in_slices(list(self.audiences)):
            for id, version in (await self.context.store.read(games.versions, some)).items():
                if any(follower.version < version for follower in self.followers(id).values()):
                    self.refresh(id)

    async def push(self, id: str) -> None:
        if game := await self.context.store[Game].fresh(id):
            self.changed(id, game.version)

    async def _show(self, id: str) -> None:
        if not (game := await self.context.store[Game].get(id)):
            return
        shown = view(game)
        own, others = msgspec.json.encode(shown), msgspec.json.encode(for_onlookers(shown))

        def news(visitor: Visitor, follower: Follower) -> bytes | None:
            return (others if follower.seat == "watching" else own) if _is_behind(game, visitor, follower) else None

        await self.tell(id, news, game.version)

    def _crowd(self, id: str) -> bytes:
        present = self.count(id, "open") + self.count(id, "present") > 0
        return msgspec.json.encode(Watchers(id, self.count(id, "watching"), present))

    async def _tell_of_crowd(self, id: str, everyone: bool) -> None:
        frame = self._crowd(id)
        await self.tell(id, lambda _, follower: frame if everyone or follower.seat != "watching" else None)
        await asyncio.sleep(0.2)  # So that a crowd that arrives at once is announced a few times, not once for each.

    def _replied(self, visitor: Visitor, shown: View) -> View:
        """Notes a view that goes out in a reply, so that no older one is pushed after it."""
        if follower := self.followers(shown.game).get(visitor):
            follower.version = max(follower.version, shown.version)
        return shown


def _is_behind(game: Game, visitor: Visitor, follower: Follower) -> bool:
    gets_a_reply = visitor.playing is not None and visitor.playing == game.last.request
    return follower.version < game.last.version and not gets_a_reply
