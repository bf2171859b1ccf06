"""A deal's par: how far each house player gets on it. Figures only, so it shows nobody the deal."""

import asyncio
from itertools import pairwise
from typing import Annotated, TypeAlias
from weakref import WeakValueDictionary

import msgspec
from cachetools import LRUCache
from msgspec import Raw, Struct
from msgspec.structs import asdict

from klondike.errors import RateLimited, Unavailable
from klondike.features.boards.leaderboards import Options
from klondike.features.deals.dealer import Dealer
from klondike.game.attempts import Point
from klondike.game.ranking import rank
from klondike.game.state import HighPoint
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


class ParGhost(Struct, gc=False):
    """The progress of the best house player, to race against."""

    level: int
    points: Annotated[Raw, list[tuple[int, int, int, int]]]  # As in `progress`. Encoded, they take little memory.


class Par(Struct, tag="par"):
    deal: str
    rules: Options
    marks: list[HouseMark] | None  # By level. None while the solver is too busy.
    ghost: ParGhost | None


WorkedOut: TypeAlias = tuple[list[HouseMark], ParGhost]


class Pars:
    def __init__(self, context: Context, dealer: Dealer) -> None:
        self._solver, self._dealer = context.quick_solver, dealer
        self._kept: LRUCache[tuple[str, Rules], WorkedOut] = LRUCache(PARS_KEPT)
        self._locks: WeakValueDictionary[tuple[str, Rules], asyncio.Lock] = WeakValueDictionary()

    def __len__(self) -> int:
        return len(self._kept)

    async def par(self, player: str, deal_id: str, rules: Rules) -> Par:
        deal = await self._dealer.find(deal_id, player)
        try:
            marks, ghost = await self._worked_out(player, deal, Rules(draw=rules.draw, passes=rules.passes))
        except (RateLimited, Unavailable):  # A refusal must change nothing, but `find` may have made a daily deal.
            marks, ghost = None, None
        return Par(deal.id, Options(rules.draw, rules.passes), marks, ghost)

    async def _worked_out(self, player: str, deal: Deal, rules: Rules) -> WorkedOut:
        key = deal.id, rules
        async with self._locks.setdefault(key, asyncio.Lock()):  # A crowd at a new daily deal costs one job.
            if key not in self._kept:
                results = await self._solver.run(player, jobs.house_results, unpack(deal.cards), rules)
                self._kept[key] = _marks_and_ghost(results)
            return self._kept[key]


def _marks_and_ghost(results: dict[int, tuple[HighPoint, list[Point]]]) -> WorkedOut:
    marks = [HouseMark(level, high.foundation_cards == 52, **asdict(high)) for level, (high, _) in results.items()]
    best = min(marks, key=lambda mark: (rank(mark, 0), -mark.level))
    points = results[best.level][1]
    # The ghost moves only when a card goes home or turns up. Its other moves would only make the message longer.
    changes = [point for before, point in pairwise(points) if point[2:] != before[2:]]
    return marks, ParGhost(best.level, Raw(msgspec.json.encode([points[0], *changes])))
