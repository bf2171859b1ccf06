"""Winnable deals that a house player has already played, made ahead."""

import asyncio
from collections import defaultdict
from functools import partial
from typing import TypeAlias

from klondike.game.duellist import HOUSE_PLAYERS
from klondike.game.transcript import Act
from klondike.rules.cards import Cards
from klondike.rules.options import Rules
from klondike.runtime import jobs
from klondike.runtime.context import Context
from klondike.runtime.workers import Workers

STOCK = 3  # For each draw and level.
SLICE = 0.1  # Seconds of search per job.
WARM_UP_DELAY = 3  # Seconds after the start.

Prepared: TypeAlias = tuple[Cards, list[Act]]


class House:
    def __init__(self, context: Context) -> None:
        self._tasks, self._quick, self._slow = context.tasks, context.quick_solver, context.slow_solver
        self._ready: dict[tuple[int, int], list[Prepared]] = defaultdict(list)

    async def take(self, rules: Rules, level: int, player: str) -> Prepared:
        ready = self._ready[rules.draw, level]
        self._restock(rules, level)
        return ready.pop() if ready else await _prepare(self._quick, player, rules, level)

    async def warm_up(self) -> None:
        await asyncio.sleep(WARM_UP_DELAY)
        for rules in (Rules(draw=1), Rules(draw=3)):
            for level in HOUSE_PLAYERS:
                await self._fill(rules, level)

    def _restock(self, rules: Rules, level: int) -> None:
        self._tasks.soon(f"house/{rules.draw}/{level}", partial(self._fill, rules, level))

    async def _fill(self, rules: Rules, level: int) -> None:
        while len(ready := self._ready[rules.draw, level]) < STOCK:
            # Each stock asks under its own name, since the pool limits the waiting jobs of each name.
            ready.append(await _prepare(self._slow, f"{HOUSE_PLAYERS[level]}/{rules.draw}", rules, level))


async def _prepare(workers: Workers, player: str, rules: Rules, level: int) -> Prepared:
    while not (cards := await workers.run(player, jobs.winnable_deal, rules, SLICE)):
        pass
    return cards, await workers.run(player, jobs.house_game, cards, rules, level)
