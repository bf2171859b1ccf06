"""A solo game pauses when its player leaves the table, and goes on when they come back."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Literal, TypeAlias

from klondike.errors import IllegalAction
from klondike.features.play.games import Games
from klondike.features.play.viewers import Viewers
from klondike.game.actions import Pause, Resume
from klondike.game.decide import check_open, decide
from klondike.game.events import Paused
from klondike.game.state import Game
from klondike.game.view import View
from klondike.runtime.context import Context
from klondike.runtime.tasks import with_retries
from klondike.runtime.visitor import Visitor

Whereabouts: TypeAlias = Literal["present", "away", "closing"]

RELOAD_SECONDS = 5.0  # A page that closes cannot tell whether it is being reloaded.


class Attendance:
    def __init__(self, context: Context, games: Games, viewers: Viewers) -> None:
        self._context, self._games, self._viewers = context, games, viewers

    async def attend(self, visitor: Visitor, game_id: str, player: Whereabouts) -> View:
        game, now = await self._games.own_game(visitor.player, game_id), self._context.clock()
        self._viewers.sit(visitor, game, "present" if player == "present" else "away")
        if player == "closing":
            self._context.tasks.start(self._pause_unless_back(game_id, now))
        else:
            await with_retries(
                partial(self._pause, game_id, now) if player == "away" else partial(self._resume, game_id)
            )
        return self._viewers.shown(visitor, game)

    async def _pause_unless_back(self, game_id: str, left_at: int) -> None:
        await asyncio.sleep(RELOAD_SECONDS)
        await with_retries(partial(self._pause, game_id, left_at))

    async def _pause(self, game_id: str, left_at: int) -> None:
        game = await self._context.find(Game, game_id)
        if game.clock_running and game.last.at <= left_at and not self._viewers.count(game_id, "present"):
            with suppress(IllegalAction):  # A race's clock runs on.
                check_open(game, Pause(), left_at)
                await self._context.store.log.append(self._context.after(game, Paused(away=True), at=left_at))

    async def _resume(self, game_id: str) -> None:
        if (game := await self._context.find(Game, game_id)).away:
            with suppress(IllegalAction):  # The game has reached its limit of events.
                resumed = decide(game, Resume(), self._context.clock())
                await self._context.store.log.append(self._context.after(game, resumed))
