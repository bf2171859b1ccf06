"""Secret shuffles that are known to be winnable, some of them graded, and made ahead for the usual options."""

import asyncio
from collections import defaultdict
from functools import partial

from klondike.engine.grades import GRADES, Grade
from klondike.errors import Unavailable
from klondike.phrases import phrase
from klondike.rules.cards import Cards
from klondike.rules.options import Rules
from klondike.runtime import jobs
from klondike.runtime.context import Context
from klondike.runtime.workers import Workers

UNLIMITED = (Rules(draw=1), Rules(draw=3))
USUAL = (*UNLIMITED, Rules(draw=1, passes=1), Rules(draw=3, passes=3))
STOCK = 8  # Deals for each of the usual options, and for each grade without a pass limit.
MOST_KEPT = 64  # The most deals of one grade. The common grades pile up while a rare one is sought.
MOST_FOR_DUELS = 1000
SLICE = 0.1  # Seconds of search per job, so that a hint never waits long behind one.
PATIENCE = 8.0
GRADING_DELAY = 10  # Seconds. Grading waits this long after the start, so that returning players go first.


class WinnableDeals:
    def __init__(self, context: Context) -> None:
        self._tasks, self._quick, self._slow = context.tasks, context.quick_solver, context.slow_solver
        self._for_duels = 0
        self._ready: dict[tuple[Rules, Grade | None], list[Cards]] = defaultdict(list)

    def expect(self, duels: int) -> None:
        """Keeps enough deals ready for so many live duels to start at once, in either draw."""
        if (wanted := min(duels, MOST_FOR_DUELS)) > self._for_duels and STOCK:
            for rules in UNLIMITED:
                self.restock(rules)
        self._for_duels = wanted

    async def take(self, rules: Rules, player: str) -> Cards:
        return await self.graded(rules, None, player)

    async def graded(self, rules: Rules, grade: Grade | None, player: str) -> Cards:
        rules = Rules(rules.draw, passes=rules.passes)  # Scoring does not affect whether a deal can be won.
        if rules in (UNLIMITED if grade else USUAL):
            self.restock(rules, graded=bool(grade))
        ready = self._ready[rules, grade]
        try:
            async with asyncio.timeout(PATIENCE):
                while not ready:
                    await self._add_one(self._quick, player, rules, bool(grade))
        except TimeoutError:
            if grade:
                raise Unavailable(
                    "No {grade} deal was found in time under these options.", grade=phrase(grade)
                ) from None
            raise Unavailable("No deal was proven winnable in time under these options.") from None
        return ready.pop()

    async def warm_up(self) -> None:
        """Starts the solver's processes now, so that the first hint does not wait for them."""
        await asyncio.sleep(0.5)  # The first players are served first.
        await self._quick.run("", jobs.winnable_deal, Rules(), 0)
        for rules in USUAL:
            self.restock(rules)
        await asyncio.sleep(GRADING_DELAY)
        for rules in UNLIMITED:
            self.restock(rules, graded=True)

    def restock(self, rules: Rules, graded: bool = False) -> None:
        self._tasks.soon(f"stock/{rules}/{graded}", partial(self._fill, rules, graded))

    async def _fill(self, rules: Rules, graded: bool) -> None:
        while any(
            len(self._ready[rules, grade]) < self._wanted(rules, grade) for grade in (GRADES if graded else [None])
        ):
            await self._add_one(self._slow, "", rules, graded)

    async def _add_one(self, workers: Workers, player: str, rules: Rules, graded: bool) -> None:
        """A graded deal is kept under the grade that it turns out to have, whichever was wanted."""
        if graded:
            cards, grade = await workers.run(player, jobs.graded_deal, rules, SLICE) or (None, None)
        else:
            cards, grade = await workers.run(player, jobs.winnable_deal, rules, SLICE), None
        if cards and len(self._ready[rules, grade]) < max(MOST_KEPT, self._wanted(rules, grade)):
            self._ready[rules, grade].append(cards)

    def _wanted(self, rules: Rules, grade: Grade | None) -> int:
        return STOCK and STOCK + (self._for_duels if rules in UNLIMITED and not grade else 0)
