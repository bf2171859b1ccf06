"""The games of races, duels and tournament rounds: dealing them, and ending them when their time is up."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial

from klondike.errors import Damaged
from klondike.features.play.downtimes import NOTE_MS, Downtimes
from klondike.features.play.games import Games
from klondike.game.decide import pending_result
from klondike.game.events import Contest, Dealt, TimedOut
from klondike.game.state import Game
from klondike.rules.options import Rules
from klondike.runtime.context import Context
from klondike.runtime.tasks import in_slices, with_retries
from klondike.store.kinds import S
from klondike.store.queries import games
from klondike.store.queries.deals import Deal

AT_ONCE, IN_A_SWEEP = 25, 1000


class TimedGames:
    def __init__(self, context: Context, games: Games, downtimes: Downtimes) -> None:
        self._context, self._store, self._games, self._downtimes = context, context.store, games, downtimes

    def deal(
        self,
        game_id: str,
        player: str,
        deal: Deal,
        rules: Rules,
        contest: Contest,
        starts_at: int,
        rival: str | None = None,
    ) -> Game:
        """Not yet committed, because it commits together with the event of its contest that names it."""
        dealt = Dealt(player, deal.id, deal.cards, rules, contest=contest, rival=rival)
        return self._context.evolve(Game, game_id, None, dealt, at=starts_at)

    async def playing(self, game: Game, find: Callable[[str], Awaitable[S | None]]) -> S | None:
        """The player's stream that this game counts in. `find` looks for it under one player's id.

        It is sought under the guest's id before the account's. In that order, a merge cannot slip between the two.
        """
        found = await find(game.dealt.player)
        if found or not (now := await self._context.player_now(game.dealt.player)) or now.id == game.dealt.player:
            return found
        return await find(now.id)

    async def sweep(self) -> None:
        """Games are ended in a separate task, so that the sweeps go on noting that the node serves meanwhile."""
        back_at = max((each.ended_at for each in await self._downtimes.recent(NOTE_MS)), default=0)

        async def enforce_all() -> None:
            await self.enforce(await self._store.read(games.due, self._context.clock(), back_at, IN_A_SWEEP))

        self._context.tasks.soon("time limits", enforce_all)

    async def enforce(self, ids: Sequence[str]) -> bool:
        """Makes up for downtime, and ends the games whose time is still up. Returns whether any is under way."""
        return await self._each(ids, early=False)

    async def cut_short(self, ids: Sequence[str]) -> None:
        """Ends these games as they stand, whatever time they have left."""
        await self._each(ids, early=True)

    async def _each(self, ids: Sequence[str], early: bool) -> bool:
        """The games are shuffled, so that two nodes seldom try to end the same one at once."""
        goes_on = False
        async for some in in_slices(random.SystemRandom().sample(ids, len(ids)), AT_ONCE):
            attempts = (with_retries(partial(self._goes_on, game_id, early)) for game_id in some)
            for outcome in await asyncio.gather(*attempts, return_exceptions=True):
                if isinstance(outcome, BaseException):
                    raise outcome
                goes_on |= outcome
        return goes_on

    async def _goes_on(self, game_id: str, early: bool) -> bool:
        """A damaged game is left as it is, and keeps no race or tournament waiting."""
        with suppress(Damaged):
            if game := await self._store[Game].fresh(game_id):
                game = await self._games.made_up_for_downtime(game)
                if game.is_over or not game.ends_at:
                    return False
                if not early and self._context.clock() < game.ends_at:
                    return True
                await self._games.impose(game, TimedOut(pending_result(game)))
        return False
