"""Cutting puzzles ahead, in the reviews' processes, from players' games and from the engine's."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial

from msgspec.structs import replace

from klondike.errors import Damaged, Unavailable
from klondike.features.deals.ids import current_days, is_public, is_todays
from klondike.game.puzzle import Cut, Puzzle, daily_puzzle_id
from klondike.game.state import Game
from klondike.rules.options import DrawCount
from klondike.runtime import jobs
from klondike.runtime.context import Context
from klondike.runtime.ids import derived_id, random_id
from klondike.runtime.workers import Workers
from klondike.store.databases.base import Conflict
from klondike.store.queries import puzzles

DRAWS: tuple[DrawCount, ...] = (1, 3)
STOCK, MOST_STORED = 30, 50_000  # In each draw. Between the two, more are cut only as players run short.
SLICE = 0.05  # Seconds in which a job begins games, so that a hint or a review never waits long behind one.
TOP_UP, WANTED = 120, 5  # When a player runs short: the most jobs, and how many puzzles to suit them are sought.
PATIENCE = 8.0
START_DELAY, ROUND_SECONDS = 20, 300
RESULTS_READ, GAMES_CUT = 500, 20  # In each round.
DAILY_SEEDS = range(1200, 1900)  # Worth a day's wait, and within most players' reach.
_OWN_TURN = "puzzles"  # The name under which it queues with the players.


class Supply:
    def __init__(self, context: Context) -> None:
        self._context, self._store, self._slow = context, context.store, context.slow_solver
        self._read_until = 0

    def start(self) -> None:
        async def begin() -> None:
            await asyncio.sleep(START_DELAY)
            self._context.tasks.soon("puzzles", self._round)

        if STOCK:
            self._context.tasks.start(begin())
            self._context.tasks.every(ROUND_SECONDS, self._round)

    def top_up(self, draw: DrawCount, suits: Callable[[Cut], bool]) -> None:
        if STOCK:
            self._context.tasks.soon(f"puzzles/{draw}", partial(self._top_up, draw, suits))

    async def cut_now(self, player: str, draw: DrawCount, suits: Callable[[Cut], bool]) -> Puzzle:
        """For a player who is waiting. It is not saved yet: it is committed with their try."""
        return self._new(random_id(), await self._sought(self._context.quick_solver, player, draw, suits))

    async def daily(self, day: date, player: str | None = None) -> Puzzle:
        """The day's, or else a new one that is not saved yet. If two nodes cut one, the first to be saved stands."""
        if stored := await self._store[Puzzle].fresh(daily_puzzle_id(day)):
            return stored
        workers, draw = self._context.quick_solver if player else self._slow, DRAWS[day.toordinal() % 2]
        cut = await self._sought(workers, player or _OWN_TURN, draw, lambda cut: cut.seed in DAILY_SEEDS)
        return self._new(daily_puzzle_id(day), cut)

    async def cut_players_games(self) -> None:
        """Only on deals that anyone may play and see. A deal gives one puzzle in each draw, on whichever node."""
        now = self._context.clock()
        ended = await self._store.read(puzzles.latest_results, self._read_until, RESULTS_READ)
        self._read_until = max((row.ended_at for row in ended), default=self._read_until)
        for row in [row for row in ended if is_public(row.deal) and not is_todays(row.deal, now)][:GAMES_CUT]:
            puzzle_id = derived_id(self._store.secret, "puzzle", row.deal, str(row.draw))
            with suppress(Damaged):
                if await self._store[Puzzle].get(puzzle_id) or not await self._has_room(row.draw):
                    continue
                game = await self._store[Game].get(row.game)
                boards = [turn.board for turn in game.line()] if game else []
                if cut := await self._slow.run(_OWN_TURN, jobs.puzzle_from, boards, row.draw):
                    await self._save(self._new(puzzle_id, replace(cut, deal=row.deal)))

    async def _round(self) -> None:
        while short := [draw for draw in DRAWS if await self._store.read(puzzles.count, draw) < STOCK]:
            for draw in short:
                await self._cut_some(draw)
        await self.cut_players_games()
        for day in current_days(self._context.clock() + ROUND_SECONDS * 1000):
            if not await self._store[Puzzle].get(daily_puzzle_id(day)):
                await self._save(await self.daily(day))

    async def _top_up(self, draw: DrawCount, suits: Callable[[Cut], bool]) -> None:
        found = 0
        for _ in range(TOP_UP if await self._has_room(draw) else 0):
            found += sum(map(suits, await self._cut_some(draw)))
            if found >= WANTED:
                return

    async def _has_room(self, draw: DrawCount) -> bool:
        return await self._store.read(puzzles.count, draw) < MOST_STORED

    async def _cut_some(self, draw: DrawCount) -> list[Cut]:
        if cuts := await self._slow.run(_OWN_TURN, jobs.engine_puzzles, draw, SLICE):
            await self._save(*(self._new(random_id(), cut) for cut in cuts))
        return cuts

    async def _sought(self, workers: Workers, player: str, draw: DrawCount, suits: Callable[[Cut], bool]) -> Cut:
        try:
            async with asyncio.timeout(PATIENCE):
                while not (found := [*filter(suits, await workers.run(player, jobs.engine_puzzles, draw, SLICE))]):
                    pass
        except TimeoutError:
            raise Unavailable("No such puzzle is ready yet. Try again.") from None
        return found[0]

    def _new(self, puzzle_id: str, cut: Cut) -> Puzzle:
        return self._context.evolve(Puzzle, puzzle_id, None, cut)

    async def _save(self, *new: Puzzle) -> None:
        with suppress(Conflict):  # Another node was quicker.
            await self._store.log.append(*new)
