"""Ending the games of races, duels and rounds whose time is up, with or without their player."""

import asyncio
import random
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from klondike.errors import Damaged
from klondike.features.play.downtimes import NOTE_MS, Downtimes
from klondike.features.play.games import Games
from klondike.game.decide import pending_result
from klondike.game.events import TimedOut
from klondike.runtime.context import Context
from klondike.runtime.tasks import in_slices, persistently
from klondike.store.queries import games

AT_ONCE, IN_A_SWEEP = 25, 1000


class TimeLimits:
    def __init__(self, context: Context, games: Games, downtimes: Downtimes) -> None:
        self._context, self._store, self._games, self._downtimes = context, context.store, games, downtimes

    async def sweep(self) -> None:
        """The games are dealt with in a task of their own, since this node must go on noting that it serves."""
        back_at = max((each.ended_at for each in await self._downtimes.recent(NOTE_MS)), default=0)

        async def enforce_all() -> None:
            await self.enforce(await self._store.read(games.due, self._context.clock(), back_at, IN_A_SWEEP))

        self._context.tasks.soon("time limits", enforce_all)

    async def enforce(self, ids: Sequence[str]) -> bool:
        """Make up for downtime, and end those whose time is up even so. Returns whether any is still under way."""
        return await self._each(ids, early=False)

    async def cut_short(self, ids: Sequence[str]) -> None:
        """End them as they stand, whatever time they have left."""
        await self._each(ids, early=True)

    async def _each(self, ids: Sequence[str], early: bool) -> bool:
        """In any order, so that two nodes seldom go for the same game."""
        goes_on = False
        async for some in in_slices(random.SystemRandom().sample(ids, len(ids)), AT_ONCE):
            attempts = (persistently(partial(self._goes_on, game_id, early)) for game_id in some)
            for outcome in await asyncio.gather(*attempts, return_exceptions=True):
                if isinstance(outcome, BaseException):
                    raise outcome
                goes_on |= outcome
        return goes_on

    async def _goes_on(self, game_id: str, early: bool) -> bool:
        """A damaged game is left as it is, and keeps no race or tournament waiting."""
        with suppress(Damaged):
            if game := await self._store.games.fresh(game_id):
                game = await self._games.made_up_for_downtime(game)
                if game.is_over or not game.ends_at:
                    return False
                if not early and self._context.clock() < game.ends_at:
                    return True
                await self._games.impose(game, TimedOut(pending_result(game)))
        return False
