"""Which puzzle a player gets next: one that they have not met, near their rating or a step up in their streak."""

import random
from contextlib import suppress
from datetime import date

from klondike.errors import Damaged
from klondike.features.puzzles.supply import Supply
from klondike.game.puzzle import Puzzle
from klondike.game.puzzler import Puzzler, PuzzleTally, Wish, next_in_streak
from klondike.game.rating import NEAR
from klondike.rules.options import DrawCount
from klondike.runtime.context import Context
from klondike.store.queries import puzzles

AHEAD = 5  # With fewer than these left near a player's rating, more are cut.
SPREAD = 75  # Of the ratings that one player meets, in points.


class Choosing:
    def __init__(self, context: Context, supply: Supply) -> None:
        self._store, self._supply = context.store, supply

    async def choose(self, player: str, puzzler: Puzzler | None, wish: Wish) -> Puzzle:
        """One that has just been cut is not saved yet."""
        if wish.puzzle:
            return await self._supply.daily(date.fromisoformat(wish.puzzle), player)
        tally = puzzler.tally if puzzler else PuzzleTally()
        draw: DrawCount = wish.draw or (3 if wish.theme == "shift" else 1)
        climbs, chance = wish.series == "streak", random.SystemRandom()
        wanted = next_in_streak(tally) if climbs else round(chance.normalvariate(tally.rating.points, SPREAD))
        open_ones = [each.started.puzzle for each in puzzler.open] if puzzler else []
        above, below = await self._store.read(puzzles.around, player, draw, wish.theme, wanted, open_ones, AHEAD)
        # A streak steps down only when no harder puzzle is left.
        found = [*above, *below] if climbs else sorted([*above, *below], key=lambda row: abs(row.rating - wanted))
        if sum(abs(row.rating - wanted) <= NEAR for row in (above if climbs else found)) < AHEAD:
            self._supply.top_up(draw, lambda cut: wish.theme in (None, *cut.themes) and abs(cut.seed - wanted) <= NEAR)
        for row in found:
            with suppress(Damaged):
                if puzzle := await self._store[Puzzle].fresh(row.id):
                    return puzzle
        return await self._supply.cut_now(player, draw, lambda cut: wish.theme in (None, *cut.themes))
