"""What is left to do once a guest has signed in or a player is deleted.

That change is one write, which marks the player as `leaving`. The rest can be long, so it goes in steps, and any node
carries on with what another has left.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from klondike.errors import Damaged, Unavailable
from klondike.features.accounts.sessions import Sessions
from klondike.game.deal_history import DealHistory, MergedOut, history_id, merging
from klondike.runtime.context import Context
from klondike.runtime.tasks import persistently
from klondike.store.queries import accounts, erasure, players
from klondike.store.kinds import DEAL_HISTORIES, Stored, read_histories, streams_of

IDLE_GUEST_MS = 7 * 86_400_000
HISTORIES_AT_ONCE = 50

logger = logging.getLogger(__name__)


class Cleanup:
    def __init__(self, context: Context, sessions: Sessions) -> None:
        self._context, self._store, self._sessions = context, context.store, sessions
        # What other features must do first. Each may be called again, if the node dies.
        self.before_merging: list[Callable[[str, str], Awaitable[None]]] = []
        self.before_erasing: list[Callable[[str], Awaitable[None]]] = []

    async def finish(self, *leaving: str) -> None:
        """The change itself has been made, so an outage here is no reason to refuse it."""
        try:
            for player in leaving:
                await persistently(partial(self._finish, player))
        except Unavailable:
            logger.debug("A clean-up is left for the next sweep.")

    async def sweep(self) -> None:
        await self.finish(*await self._store.read(players.leaving, 1000))

    async def prune_guests(self) -> None:
        if self._context.invite_only:  # There, a guest's token is their only way in.
            return
        seen_before, after = self._context.clock() - IDLE_GUEST_MS, ""
        while idle := await self._store.read(accounts.idle_guests, seen_before, after, 50):
            for guest in idle:
                if guest not in self._sessions.present:
                    await self._store.write(accounts.close_if_idle, guest, seen_before)
                    await self.finish(guest)
            after = idle[-1]

    async def _finish(self, player: str) -> None:
        if not (profile := await self._store.read(players.by_id, player)) or not profile.leaving:
            return
        if profile.merged_into:
            for prepare in self.before_merging:
                await prepare(player, profile.merged_into)
            await self._merge(player, profile.merged_into)
            await self._store.write(players.has_left, player, profile.merged_into)
            return
        for withdraw in self.before_erasing:
            await withdraw(player)
        while (gone := await self._store.write(erasure.erase_some, player)) is not None:
            for game in gone:
                self._store.games.forget(game)

    async def _merge(self, guest: str, account: str) -> None:
        """The guest's history with each deal joins the account's."""
        after = ""
        while some := await self._store.read(streams_of, DEAL_HISTORIES, guest, after, HISTORIES_AT_ONCE):
            pairs = {each: history_id(account, each.partition("/")[2]) for each in some}
            stored = await self._store.read(read_histories, [*pairs, *pairs.values()])
            if states := await asyncio.to_thread(self._merged, pairs, stored):
                await self._store.log.append(*states)
            after = some[-1]

    def _merged(self, pairs: dict[str, str], stored: dict[str, list[Stored]]) -> list[DealHistory]:
        states, after = [], self._context.history_after
        for guests, accounts_own in pairs.items():
            try:
                left, account = (DEAL_HISTORIES.fold(each, stored.get(each, ())) for each in (guests, accounts_own))
            except Damaged as damage:
                logger.error("%s Its results stay with the guest.", damage)
                continue
            if left and left.facts:
                states += [after(guests, left, MergedOut()), after(accounts_own, account, merging(left, account))]
        return states
