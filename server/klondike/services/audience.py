"""Pushing a game's latest view to the other connections that have it open."""

import asyncio
from collections.abc import Awaitable
from functools import partial
from typing import cast

import msgspec
from msgspec import Struct

from klondike.errors import Stale
from klondike.game.state import Game
from klondike.game.view import View, view
from klondike.services.chores import in_slices
from klondike.services.context import Context
from klondike.services.presence import Presence
from klondike.services.visitor import Visitor
from klondike.store import games

WATCHING = "watching/"
PUSHES_AT_ONCE = 50  # Then the loop gets a turn, so a crowd of watchers holds up nobody's move.


class Watchers(Struct, tag="watchers"):
    game: str
    count: int


class Audience:
    def __init__(self, context: Context, presence: Presence) -> None:
        self._context, self._store, self._presence = context, context.store, presence
        self._seats: dict[str, dict[Visitor, bool]] = {}  # By game: who has it open, and whether only to watch.
        context.store.games.observers.append(self._advanced)
        presence.observers.append(self._crowd_changed)

    def __len__(self) -> int:
        return len(self._seats)

    async def open(self, visitor: Visitor, game: Game, watching: bool = False, fresh: bool = False) -> View:
        """The seat is taken before the game is read, so no move can fall between the two."""
        if game.id not in visitor.games:
            visitor.check_room(self._context.limits)
            visitor.games[game.id] = game.version
            self._seats.setdefault(game.id, {})[visitor] = watching
            if watching:
                self._presence.change(WATCHING + game.id, +1)
            elif self._presence.count(WATCHING + game.id):
                self._crowd_changed(WATCHING + game.id)
        if not fresh:
            await self._context.game(game.id)
        return _told(visitor, view(self._store.games.advance(game)))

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
        if seats.pop(visitor):
            self._presence.change(WATCHING + game_id, -1)
        if not seats:
            del self._seats[game_id]

    def nudged(self, game_id: str) -> None:
        """The game may have moved on elsewhere, or someone may have missed a push."""
        if game_id in self._seats:
            self._context.chores.soon(f"read/{game_id}", partial(self._read, game_id))

    async def catch_up(self) -> None:
        """Make up for lost nudges."""
        async for some in in_slices(list(self._seats)):
            for game_id, version in (await self._store.read(games.versions, some)).items():
                if any(visitor.games[game_id] < version for visitor in self._seats.get(game_id, ())):
                    self.nudged(game_id)

    async def _read(self, game_id: str) -> None:
        if game := await self._store.games.fresh(game_id):
            self._advanced(game)

    def _advanced(self, game: Game) -> None:
        for visitor in self._seats.get(game.id, ()):
            if _is_behind(visitor, game):
                self._context.chores.soon(f"push/{game.id}", partial(self._push, game.id))
                return

    async def _push(self, game_id: str) -> None:
        if not (game := await self._store.games.get(game_id)):
            return
        frame = msgspec.json.encode(view(game))
        for count, visitor in enumerate(list(self._seats.get(game_id, ())), start=1):
            if _is_behind(visitor, game) and visitor.channel.push(frame):
                visitor.games[game_id] = game.version
            if count % PUSHES_AT_ONCE == 0:
                await asyncio.sleep(0)

    def _crowd_changed(self, key: str) -> None:
        if key.startswith(WATCHING) and (game_id := key.removeprefix(WATCHING)) in self._seats:
            self._context.chores.soon(key, partial(self._tell_player, game_id))

    async def _tell_player(self, game_id: str) -> None:
        frame = msgspec.json.encode(Watchers(game_id, self._presence.count(WATCHING + game_id)))
        for visitor, watching in self._seats.get(game_id, {}).items():
            if not watching:
                visitor.channel.push(frame)
        await asyncio.sleep(0.2)  # A crowd that arrives at once is announced a few times, not once each.


def _is_behind(visitor: Visitor, game: Game) -> bool:
    answered_anyway = visitor.playing is not None and visitor.playing == game.last.request
    return not answered_anyway and visitor.games.get(game.id, game.version) < game.version


def _told(visitor: Visitor, shown: View) -> View:
    """Note a view that goes out in a reply, so that no push goes back behind it."""
    if visitor.games.get(shown.game, shown.version) < shown.version:
        visitor.games[shown.game] = shown.version
    return shown
