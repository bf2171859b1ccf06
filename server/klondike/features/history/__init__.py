"""Looking back: saved games, replays, statistics, the daily calendar, and games as files."""

from klondike.features.accounts import Accounts
from klondike.features.deals import Deals
from klondike.features.history.exports import Exports
from klondike.features.history.outcomes import Outcomes
from klondike.features.history.outlines import Outlines
from klondike.features.history.own_data import OwnData
from klondike.features.history.replays import Replays
from klondike.features.history.saved_games import SavedGames
from klondike.features.social import Social
from klondike.runtime.context import Context
from klondike.runtime.feature import Feature


class History(Feature):
    def __init__(self, context: Context, accounts: Accounts, social: Social, deals: Deals) -> None:
        super().__init__(context)
        self.outlines = Outlines(context)
        outcomes = Outcomes(context.store, deals.access)
        self.saved_games = SavedGames(context, deals, outcomes)
        self.replays = Replays(self.outlines, deals)
        self.exports = Exports(context.store, self.outlines, deals, outcomes)
        self.own_data = OwnData(
            context.store, accounts.sessions, deals.access, social.circles, self.outlines, self.saved_games
        )
