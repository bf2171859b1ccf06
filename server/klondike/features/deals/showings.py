"""Noting that a player has been shown a deal, which costs them their first attempt on it.

The note is the last thing before the reply: what is refused marks nothing, and nothing is shown before its commit.
"""

from klondike.errors import Unauthorized
from klondike.game.deal_history import DealHistory, Showing, Shown, history_id
from klondike.runtime.cancelling import forbid_cancelling
from klondike.runtime.context import Context
from klondike.runtime.tasks import with_retries


class Showings:
    def __init__(self, context: Context) -> None:
        self._context, self._store = context, context.store

    async def history(self, player: str, deal: str) -> DealHistory | None:
        return await self._store[DealHistory].fresh(history_id(player, deal))

    async def note(self, player: str, deal: str, by: Showing) -> None:
        async def attempt() -> None:
            if noted := await self.histories_after(player, deal, by):
                await self._store.log.append(*noted)

        forbid_cancelling()
        await with_retries(attempt)

    async def histories_after(self, player: str, deal: str, by: Showing) -> list[DealHistory]:
        """The deal history with the showing added, ready to be appended. Empty if the player was shown it before."""
        if not (seer := await self._context.player_now(player)):
            raise Unauthorized("This player is gone. Say hello again.")
        before = await self.history(seer.id, deal)
        if before and before.was_shown:
            return []
        return [self._context.evolve(DealHistory, history_id(seer.id, deal), before, Shown(by))]
