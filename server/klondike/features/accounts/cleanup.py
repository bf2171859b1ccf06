"""What is left to do once a guest has signed in or a player is deleted.

That change is one write, which marks the player as `leaving`. The rest can be long, so it goes in steps, and any node
carries on with what another has left.
"""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from klondike.errors import Damaged, Unavailable
from klondike.features.accounts.sessions import Sessions
from klondike.runtime.context import Context
from klondike.runtime.tasks import with_retries
from klondike.store.databases.bulk import Write
from klondike.store.kinds import KINDS, Kind
from klondike.store.queries import accounts, erasure, players

IDLE_GUEST_MS = 7 * 86_400_000
STREAMS_AT_ONCE = 50

logger = logging.getLogger(__name__)


class Cleanup:
    def __init__(self, context: Context, sessions: Sessions) -> None:
        self._context, self._store, self._sessions = context, context.store, sessions
        # What other features do around the streams' own merging and erasure. If a node dies, these are called again.
        self.before_merging: list[Callable[[str, str], Awaitable[None]]] = []
        self.after_merging: list[Callable[[str, str], Awaitable[None]]] = []
        self.before_erasing: list[Callable[[str], Awaitable[None]]] = []

    async def finish(self, *leaving: str) -> None:
        """An outage here is not reported, because the sign-in or deletion is committed and a sweep will finish it."""
        try:
            for player in leaving:
                await with_retries(partial(self._finish, player))
        except Unavailable:
            logger.debug("A clean-up is left for the next sweep.")

    async def sweep(self) -> None:
        await self.finish(*await self._store.read(players.leaving, 1000))

    async def prune_guests(self) -> None:
        if self._context.invite_only:  # On a closed site, a guest could not come back without a new invitation.
            return
        seen_before, after = self._context.clock() - IDLE_GUEST_MS, ""
        while idle := await self._store.read(accounts.idle_guests, seen_before, after, 50):
            for guest in idle:
                if guest not in self._sessions.present:
                    await self._store.write(accounts.close_if_idle, guest, seen_before)
                    await self.finish(guest)
            after = idle[-1]

    async def _finish(self, player: str) -> None:
        if (profile := await self._store.read(players.by_id, player)) and profile.leaving:
            await (self._merge(player, profile.merged_into) if profile.merged_into else self._erase(player))

    async def _erase(self, player: str) -> None:
        for prepare in self.before_erasing:
            await prepare(player)
        while (gone := await self._store.write(erasure.erase_some, player)) is not None:
            for kind, stream_id in gone:
                self._store.caches[kind].forget(stream_id)

    async def _merge(self, guest: str, account: str) -> None:
        for prepare in self.before_merging:
            await prepare(guest, account)
        for kind in (kind for kind in KINDS.values() if kind.personal):
            some = [""]
            while some := await self._store.read(kind.ids_of, guest, some[-1], STREAMS_AT_ONCE):
                await self._merge_streams(kind, {each: account + each.removeprefix(guest) for each in some})
        for conclude in self.after_merging:
            await conclude(guest, account)
        await self._store.write(players.has_left, guest, account)

    async def _merge_streams(self, kind: Kind[Any], account_ids: dict[str, str]) -> None:
        """`account_ids` maps each of the guest's streams to the account's. A damaged stream is not merged."""
        cache, states, also = self._store[kind.state], [], list[Write]()
        for guests, own in account_ids.items():
            with suppress(Damaged):
                left, before = await cache.fresh(guests), await cache.fresh(own)
                is_sound = cache.damaged.isdisjoint((guests, own))
                if left and is_sound and (merge := await self._store.read(kind.merge, left, before)):
                    merged_in = self._context.evolve(kind.state, own, before, merge.event)
                    states += [self._context.after(left, kind.merged_out), merged_in]
                    also += merge.also
        if states:
            await self._store.log.append(*states, also=also)
