"""Reading the boards."""

from typing import Literal

from klondike.features.boards import Boards
from klondike.features.boards.leaderboards import Leaderboard, PopularDeals
from klondike.features.boards.months import MonthStanding, Trophies
from klondike.features.boards.pars import Par
from klondike.features.deals.ids import day_in
from klondike.game.deal_history import BoardName
from klondike.game.ranking import Order
from klondike.rules.options import Choices
from klondike.runtime.requests import Cursor, Reading
from klondike.runtime.visitor import Visitor


class GetLeaderboard(Reading, tag="leaderboard"):
    deal: str
    rules: Choices | None = None
    board: BoardName = "first"
    sort: Order = "time"
    programs: bool = True
    following: bool = False
    after: Cursor | None = None

    async def answer(self, boards: Boards, visitor: Visitor) -> Leaderboard:
        rules = (self.rules or Choices()).rules()
        return await boards.leaderboards.board(
            visitor.player, self.deal, rules, self.board, self.sort, self.programs, self.following, self.after
        )


class GetPar(Reading, tag="par"):
    deal: str
    rules: Choices | None = None
    cost = 10

    async def answer(self, boards: Boards, visitor: Visitor) -> Par:
        return await boards.pars.par(visitor.player, self.deal, (self.rules or Choices()).rules())


class GetPopularDeals(Reading, tag="popular_deals"):
    async def answer(self, boards: Boards, visitor: Visitor) -> PopularDeals:
        return await boards.leaderboards.popular(visitor.player)


class GetDailyMonth(Reading, tag="daily_month"):
    day: str | None = None
    draw: Literal[1, 3] = 1
    cost = 5

    async def answer(self, boards: Boards, visitor: Visitor) -> MonthStanding:
        return await boards.months.standing(visitor.player, None if self.day is None else day_in(self.day), self.draw)


class GetTrophies(Reading, tag="trophies"):
    player: str | None = None

    async def answer(self, boards: Boards, visitor: Visitor) -> Trophies:
        return await boards.months.trophies(visitor.player if self.player is None else self.player)
