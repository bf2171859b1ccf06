"""Reading the boards."""

from klondike.features.boards import Boards
from klondike.features.boards.leaderboards import Leaderboard, PopularDeals
from klondike.features.boards.pars import Par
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
