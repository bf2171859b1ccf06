"""Assessing finished games while nobody waits for the engine.

Nothing is shown to anyone here, so nothing is noted against a player. The solver takes no part, so what is stored
depends on no hidden card. A row in `assessments` is the claim that keeps two nodes from doing the same game.
"""

from asyncio import sleep
from contextlib import suppress
from time import monotonic
from typing import Any

from klondike.engine.assessment import Assessment, positions_in
from klondike.errors import Damaged
from klondike.features.coach import assessments
from klondike.features.history.outlines import Outlines
from klondike.runtime import jobs
from klondike.runtime.context import Context
from klondike.store.budget import off_loop
from klondike.store.databases.base import Conflict, Row
from klondike.store.queries import coaching

SHARE = 0.2  # The budget: it rests so that it works for at most this share of the time, in one process.
SECONDS = 4.0  # The most CPU time for one game.
LOOK_EVERY = 3  # Seconds.
RECENT_MS = 3_600_000  # An older game is assessed only when its player opens Me.
CLAIM_MS = 300_000  # After this long, the node that claimed a game is taken to have died.
LATEST_GAMES = 20  # How many of a player's games Me is based on.
WAITING_PLAYERS = 1000


class Background:
    def __init__(self, context: Context, outlines: Outlines) -> None:
        self._context, self._store, self._outlines = context, context.store, outlines
        self._waiting = context.cache("players_awaiting_reviews", WAITING_PLAYERS)

    def start(self) -> None:
        if SHARE:
            self._context.tasks.every(LOOK_EVERY, self.work)

    def hurry(self, player: str) -> None:
        """Puts this player's latest games before those of players who are not looking."""
        self._waiting[player] = True

    async def assess_one(self) -> bool:
        """False if there is nothing to do, or if the processes are needed by players."""
        if len(self._context.quick_solver) or not self._context.slow_solver.has_room:
            return False
        now = self._context.clock()
        if not (result := await self._next(now)):
            return False
        with suppress(Conflict):  # Another node was quicker.
            if not await self._store.write(coaching.claim, result.game, result.attempt, now, now - CLAIM_MS):
                return False
            await self._assess(result.game, result.attempt)
        return True

    async def work(self) -> None:
        began = monotonic()
        while await self.assess_one():
            await sleep((monotonic() - began) * (1 / SHARE - 1))
            began = monotonic()

    async def _next(self, now: int) -> Row | None:
        """The players who are waiting take turns. After them, the newest result goes first."""
        lapsed = now - CLAIM_MS
        for player in list(self._waiting):
            self._waiting.pop(player, None)
            for result in await self._store.read(coaching.latest_of, player, LATEST_GAMES):
                if result.weight is None and (result.claimed_at or 0) < lapsed:
                    self.hurry(player)
                    return result
        return await self._store.read(coaching.latest_unclaimed, now - RECENT_MS, lapsed)

    async def _assess(self, game: str, attempt: int) -> None:
        versions: list[int] = []

        async def arguments() -> tuple[Any, ...]:
            async with self._outlines.of(game) as outline:
                versions.extend(assessments.move_versions(outline, attempt))
                return await off_loop(positions_in, outline, attempt), outline.game.rules, None, SECONDS

        try:
            found = await self._context.slow_solver.load_and_run("background", jobs.assessment, arguments)
        except Damaged:  # It would fail every time, so it is stored as a game without decisions.
            found = Assessment(b"", [], None)
        await self._store.write(coaching.fill_claim, game, attempt, *assessments.rows(found, versions))
