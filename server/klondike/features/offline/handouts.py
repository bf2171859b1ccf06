"""Winnable deals whose cards the player is given. No other hidden card leaves the server.

Nothing is stored until a game is uploaded. A deal's id is a signature of its cards, so the server can recognise it.
"""

import time

from msgspec import Struct

from klondike.features.deals.winnable import SLICE, WinnableDeals
from klondike.rules.cards import Cards
from klondike.rules.deals import OFFLINE, pack
from klondike.rules.options import DrawCount, Rules
from klondike.runtime import jobs
from klondike.runtime.context import Context
from klondike.runtime.ids import derived_id
from klondike.runtime.limits import Throttle

MOST_DEALS = 12  # In one reply.
SEARCH_SECONDS = 2.0  # After that, the reply holds the deals that have been found.


class OfflineDeal(Struct):
    deal: str
    cards: str


class OfflineDeals(Struct, tag="offline_deals"):
    deals: list[OfflineDeal]


def id_for(secret: bytes, cards: str) -> str:
    return OFFLINE + derived_id(secret, "offline deal", cards)


class Handouts:
    def __init__(self, context: Context, winnable: WinnableDeals) -> None:
        self._context, self._winnable = context, winnable
        self._throttle = Throttle(context.limits.offline_deals, "You have been given many offline deals. Wait a while.")

    async def hand_out(self, player: str, draw: DrawCount, count: int) -> OfflineDeals:
        count = min(count, MOST_DEALS)
        self._throttle.take(player, count)
        found = await self._find(player, Rules(draw), count) if count else []
        self._throttle.give_back(player, count - len(found))
        return OfflineDeals(
            [OfflineDeal(id_for(self._context.store.secret, cards), cards) for cards in map(pack, found)]
        )

    async def _find(self, player: str, rules: Rules, count: int) -> list[Cards]:
        """Only the first comes from the stock, which is kept for players who are waiting at the table."""
        found = [await self._winnable.take(rules, player)]
        deadline = time.monotonic() + SEARCH_SECONDS
        while len(found) < count and time.monotonic() < deadline:
            if cards := await self._context.slow_solver.run(player, jobs.winnable_deal, rules, SLICE):
                found.append(cards)
        return found
