"""Saved games, replays, exports and statistics."""

from klondike.features.deals.ids import day_in, plain_id
from klondike.features.history import History
from klondike.features.history.daily import Calendar, calendar
from klondike.features.history.exports import Export
from klondike.features.history.own_data import MyData
from klondike.features.history.replays import Progress, Replay
from klondike.features.history.saved_games import GameInfo, GameList
from klondike.features.history.statistics import Statistics, statistics
from klondike.rules.options import Choices
from klondike.runtime.requests import Count, Cursor, Reading
from klondike.runtime.visitor import Visitor
from klondike.store.queries.games import StatusFilter, Wanted


class ListGames(Reading, tag="list_games"):
    after: Cursor | None = None
    status: StatusFilter | None = None
    deal: str | None = None
    rules: Choices | None = None
    ever: bool = False
    begun: bool = False

    async def answer(self, history: History, visitor: Visitor) -> GameList:
        deal, rules = self.deal and plain_id(self.deal), self.rules.rules() if self.rules else None
        wanted = Wanted(self.status, deal, rules, self.ever, self.begun)
        return await history.saved_games.page(visitor.player, wanted, self.after)


class GetGameInfo(Reading, tag="game_info"):
    game: str

    async def answer(self, history: History, visitor: Visitor) -> GameInfo:
        return await history.saved_games.info(visitor.player, self.game)


class GetReplay(Reading, tag="replay"):
    game: str
    attempt: Count | None = None
    after: Count | None = None

    async def answer(self, history: History, visitor: Visitor) -> Replay:
        return await history.replays.replay(visitor.player, self.game, self.attempt, self.after or 0)


class GetProgress(Reading, tag="progress"):
    game: str
    attempt: Count = 1

    async def answer(self, history: History, visitor: Visitor) -> Progress:
        return await history.replays.progress(visitor.player, self.game, self.attempt)


class GetExport(Reading, tag="export"):
    game: str
    attempt: Count | None = None
    cost = 10

    async def answer(self, history: History, visitor: Visitor) -> Export:
        return await history.exports.export(visitor.player, self.game, self.attempt)


class GetDaily(Reading, tag="daily"):
    today: str | None = None

    async def answer(self, history: History, visitor: Visitor) -> Calendar:
        return await calendar(history.context, visitor.player, None if self.today is None else day_in(self.today))


class GetStats(Reading, tag="stats"):
    async def answer(self, history: History, visitor: Visitor) -> Statistics:
        return await statistics(history.context.store, visitor.player)


class GetMyData(Reading, tag="my_data"):
    after: Cursor | None = None
    cost = 30

    async def answer(self, history: History, visitor: Visitor) -> MyData:
        return await history.own_data.page(visitor.player, self.after)
