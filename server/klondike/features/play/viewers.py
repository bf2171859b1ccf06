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
from klondike.runtime.context import Context
from klondike.runtime.tasks import in_slices
from klondike.runtime.topics import GameMoved, PresenceChanged, VisitorBehind, VisitorLeft
from klondike.runtime.visitor import Visitor
from klondike.store.queries import games

# How a connection has a game open: its owner's without a word of where they are, with one, or someone else's.
Seat: TypeAlias = Literal["open", "present", "away", "watching"]

PUSHES_AT_ONCE = 50  # Then the loop gets a turn, so a crowd of watchers holds up nobody's move.


class Watchers(Struct, tag="watchers"):
    game: str
    count: int
    present: bool  # Whether its player is at the table.


class Viewers:
    def __init__(self, context: Context) -> None:
        self._context, self._store, self._presence = context, context.store, context.presence
        self._seats: dict[str, dict[Visitor, Seat]] = {}  # By game.

    def __len__(self) -> int:
        return len(self._seats)

    async def open(self, visitor: Visitor, game: Game, watching: bool = False, fresh: bool = False) -> View:
        """The seat is taken before the game is read, so no move can fall between the two."""
        if game.id not in visitor.games:
            self.seat(visitor, game, "watching" if watching else "open")
        if not fresh:
            await self._context.game(game.id)
        return self.shown(visitor, game)

    def seat(self, visitor: Visitor, game: Game, seat: Seat) -> None:
        if game.id not in visitor.games:
            visitor.check_room(self._context.limits)
            visitor.games[game.id] = game.version
        seats = self._seats.setdefault(game.id, {})
        before, seats[visitor] = seats.get(visitor), seat
        self._presence.change(f"{seat}/{game.id}", +1)
        if before:
            self._presence.change(f"{before}/{game.id}", -1)
        elif seat == "watching":
            visitor.channel.push(self._crowd(game.id))

    def shown(self, visitor: Visitor, game: Game) -> View:
        """The newest view that this node knows, for a reply."""
        return _told(visitor, view(self._store.games.advance(game)))

    def count(self, seat: Seat, game_id: str) -> int:
        """On all nodes."""
        return self._presence.count(f"{seat}/{game_id}")

    async def answering(self, visitor: Visitor, request: str, playing: Awaitable[View]) -> View:
        """A `play` is answered with the view that it made, so its own connection is not pushed that view too."""
        visitor.playing = request
        try:
            return _told(visitor, await playing)
        except Stale as stale:
            _told(visitor, cast(View, stale.view))
            raise
        finally:
            visitor.playing = None

    def close(self, visitor: Visitor, game_id: str) -> None:
        if visitor.games.pop(game_id, None) is None:
            return
        seats = self._seats[game_id]
        seat = seats.pop(visitor)
        if not seats:
            del self._seats[game_id]
        self._presence.change(f"{seat}/{game_id}", -1)

    def game_moved(self, topic: GameMoved) -> None:
        if topic.game in self._seats:
            known = self._store.games.peek(topic.game)
            if known and known.last.version >= topic.version:
                self._advanced(known)
            else:
                self._refresh(topic.game)

    def presence_changed(self, topic: PresenceChanged) -> None:
        seat, _, game_id = topic.key.partition("/")
        # The watchers are not told of each other: that would be a push to all of them for each that comes.
        if game_id in self._seats and (seat == "watching" or self.count("watching", game_id)):
            everyone = seat != "watching"
            self._context.tasks.soon(f"crowd/{everyone}/{game_id}", partial(self._tell_of_crowd, game_id, everyone))

    def visitor_behind(self, topic: VisitorBehind) -> None:
        for game_id in topic.visitor.games:
            self._refresh(game_id)

    def visitor_left(self, topic: VisitorLeft) -> None:
        for game_id in list(topic.visitor.games):
            self.close(topic.visitor, game_id)

    async def catch_up(self) -> None:
        """Make up for lost notices."""
        async for some in in_slices(list(self._seats)):
            for game_id, version in (await self._store.read(games.versions, some)).items():
                if any(visitor.games[game_id] < version for visitor in self._seats.get(game_id, ())):
                    self._refresh(game_id)

    def _refresh(self, game_id: str) -> None:
        """The game may have moved on elsewhere, or someone may have missed a push."""
        if game_id in self._seats:
            self._context.tasks.soon(f"read/{game_id}", partial(self._read, game_id))

    async def _read(self, game_id: str) -> None:
        if game := await self._store.games.fresh(game_id):
            self._advanced(game)

    def _advanced(self, game: Game) -> None:
        for visitor in self._seats.get(game.id, ()):
            if _is_behind(visitor, game):
                self._context.tasks.soon(f"push/{game.id}", partial(self._push, game.id))
                return

    async def _push(self, game_id: str) -> None:
        if not (game := await self._store.games.get(game_id)):
            return
        shown = view(game)
        own, others = msgspec.json.encode(shown), msgspec.json.encode(for_onlookers(shown))
        for count, (visitor, seat) in enumerate(list(self._seats.get(game_id, {}).items()), start=1):
            if _is_behind(visitor, game) and visitor.channel.push(others if seat == "watching" else own):
                visitor.games[game_id] = game.version
            if count % PUSHES_AT_ONCE == 0:
                await asyncio.sleep(0)

    def _crowd(self, game_id: str) -> bytes:
        present = self.count("open", game_id) + self.count("present", game_id) > 0
        return msgspec.json.encode(Watchers(game_id, self.count("watching", game_id), present))

    async def _tell_of_crowd(self, game_id: str, everyone: bool) -> None:
        frame = self._crowd(game_id)
        told = [visitor for visitor, seat in self._seats.get(game_id, {}).items() if everyone or seat != "watching"]
        for count, visitor in enumerate(told, start=1):
            visitor.channel.push(frame)
            if count % PUSHES_AT_ONCE == 0:
                await asyncio.sleep(0)
        await asyncio.sleep(0.2)  # A crowd that arrives at once is announced a few times, not once each.


def _is_behind(visitor: Visitor, game: Game) -> bool:
    answered_anyway = visitor.playing is not None and visitor.playing == game.last.request
    return not answered_anyway and visitor.games.get(game.id, game.version) < game.version


def _told(visitor: Visitor, shown: View) -> View:
    """Note a view that goes out in a reply, so that no push goes back behind it."""
    if visitor.games.get(shown.game, shown.version) < shown.version:
        visitor.games[shown.game] = shown.version
    return shown
