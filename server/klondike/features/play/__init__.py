"""Dealing a game, playing it, and showing it live to whoever has it open."""

from klondike.features.accounts.names import name_of
from klondike.features.deals import Deals
from klondike.features.deals.ids import title_of
from klondike.features.play.attendance import Attendance
from klondike.features.play.downtimes import Downtimes
from klondike.features.play.games import Games
from klondike.features.play.timed_games import TimedGames
from klondike.features.play.viewers import Viewers, Watchers
from klondike.game.view import View
from klondike.phrases import phrase
from klondike.runtime.context import Context
from klondike.runtime.feature import Feature, Preview
from klondike.runtime.ids import could_be_id
from klondike.store.queries.games import by_ids as games_by_ids


class Play(Feature):
    pushes = (View, Watchers)

    def __init__(self, context: Context, deals: Deals) -> None:
        super().__init__(context)
        self.access, self.showings = deals.access, deals.showings
        downtimes = Downtimes(context)
        self.games = Games(context, deals, downtimes)
        self.timed_games = TimedGames(context, self.games, downtimes)
        self.viewers = self.feeds["open_games"] = Viewers(context)
        self.attendance = Attendance(context, self.games, self.viewers)

    def start(self) -> None:
        self.context.tasks.start(self.timed_games.sweep())
        self.context.tasks.every(1, self.timed_games.sweep)

    async def preview(self, path: list[str]) -> Preview | None:
        match path:
            case ["game", game, *_] if could_be_id(game):
                if row := (await self.context.store.read(games_by_ids, [game])).get(game):
                    player = await name_of(self.context.store, row.player)
                    return Preview(phrase("{name} plays solitaire", name=player), title_of(row.deal))
        return None
