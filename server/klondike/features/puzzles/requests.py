"""Asking for a puzzle, and reading how one has done."""

from datetime import date

from klondike.errors import BadRequest, Forbidden
from klondike.features.deals.ids import current_days, day_in, day_of
from klondike.features.puzzles import Puzzles
from klondike.features.puzzles.view import PuzzleStats, PuzzleView
from klondike.game.puzzle import daily_puzzle_id
from klondike.game.puzzler import Wish
from klondike.game.themes import Theme
from klondike.rules.options import DrawCount
from klondike.runtime.requests import Reading, Request
from klondike.runtime.visitor import Visitor


class _Asking(Request):
    cost = 10

    async def meet(self, wish: Wish, puzzles: Puzzles, visitor: Visitor) -> PuzzleView:
        return await puzzles.views.show(visitor.player, await puzzles.trying.start(visitor.player, self.key, wish))


class NextPuzzle(_Asking, tag="puzzle"):
    draw: DrawCount | None = None
    theme: Theme | None = None

    async def answer(self, puzzles: Puzzles, visitor: Visitor) -> PuzzleView:
        if (self.theme, self.draw) == ("shift", 1):
            raise BadRequest("Only in draw 3 can the stock be shifted.")
        return await self.meet(Wish("practice", self.draw, self.theme), puzzles, visitor)


class NextInStreak(_Asking, tag="puzzle_streak"):
    draw: DrawCount | None = None

    async def answer(self, puzzles: Puzzles, visitor: Visitor) -> PuzzleView:
        return await self.meet(Wish("streak", self.draw), puzzles, visitor)


class DailyPuzzle(_Asking, tag="puzzle_daily"):
    today: str | None = None

    async def answer(self, puzzles: Puzzles, visitor: Visitor) -> PuzzleView:
        if (day := _day(self.today, puzzles)) not in current_days(puzzles.context.clock()):
            raise Forbidden("A daily puzzle is open only while it is that day somewhere on Earth.")
        return await self.meet(Wish("daily", puzzle=daily_puzzle_id(day)), puzzles, visitor)


class OpenPuzzle(Request, tag="puzzle_open"):
    puzzle: str

    async def answer(self, puzzles: Puzzles, visitor: Visitor) -> PuzzleView:
        return await puzzles.views.show(visitor.player, self.puzzle)


class GetPuzzleStats(Reading, tag="puzzle_stats"):
    today: str | None = None

    async def answer(self, puzzles: Puzzles, visitor: Visitor) -> PuzzleStats:
        return await puzzles.views.stats(visitor.player, _day(self.today, puzzles))


def _day(today: str | None, puzzles: Puzzles) -> date:
    return day_of(puzzles.context.clock()) if today is None else day_in(today)
