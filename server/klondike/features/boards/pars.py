"""A deal's par: how far each house player gets on it. Figures only, so it shows nobody the deal."""

import asyncio
from weakref import WeakValueDictionary

from cachetools import LRUCache
from msgspec import Struct
from msgspec.structs import asdict

from klondike.errors import RateLimited, Unavailable
from klondike.features.boards.leaderboards import Options
from klondike.features.deals.dealer import Dealer
from klondike.rules.deals import unpack
from klondike.rules.options import Rules
from klondike.runtime import jobs
from klondike.runtime.context import Context
from klondike.store.queries.deals import Deal

PARS_KEPT = 2000


class HouseMark(Struct, gc=False):
    level: int
    won: bool
    foundation_cards: int
    elapsed_ms: int
    moves: int
    score: int


class Par(Struct, tag="par"):
    deal: str
    rules: Options
    marks: list[HouseMark] | None  # By level. None while the solver is too busy.


class Pars:
    def __init__(self, context: Context, dealer: Dealer) -> None:
        self._solver, self._dealer = context.quick_solver, dealer
        self._kept: LRUCache[tuple[str, Rules], list[HouseMark]] = LRUCache(PARS_KEPT)
        self._locks: WeakValueDictionary[tuple[str, Rules], asyncio.Lock] = WeakValueDictionary()

    def __len__(self) -> int:
        return len(self._kept)

    async def par(self, player: str, deal_id: str, rules: Rules) -> Par:
        deal = await self._dealer.find(deal_id, player)
        try:
            marks = await self._marks(player, deal, Rules(draw=rules.draw, passes=rules.passes))
        except (RateLimited, Unavailable):  # A refusal must change nothing, but `find` may have made a daily deal.
            marks = None
        return Par(deal.id, Options(rules.draw, rules.passes), marks)

    async def _marks(self, player: str, deal: Deal, rules: Rules) -> list[HouseMark]:
        key = deal.id, rules
        async with self._locks.setdefault(key, asyncio.Lock()):  # A crowd at a new daily deal costs one job.
            if key not in self._kept:
                highs = await self._solver.run(player, jobs.house_highs, unpack(deal.cards), rules)
                self._kept[key] = [
                    HouseMark(level, high.foundation_cards == 52, **asdict(high)) for level, high in highs.items()
                ]
            return self._kept[key]
