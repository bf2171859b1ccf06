"""Leaderboards, the house players' par on each, and the months of daily deals."""

from klondike.features.boards.leaderboards import Leaderboards
from klondike.features.boards.months import Months
from klondike.features.boards.pars import Pars
from klondike.features.deals import Deals
from klondike.runtime.context import Context
from klondike.runtime.feature import Feature


class Boards(Feature):
    def __init__(self, context: Context, deals: Deals) -> None:
        super().__init__(context)
        self.leaderboards = Leaderboards(context, deals)
        self.months = Months(context)
        self.pars = Pars(context, deals.dealer)

    def sizes(self) -> dict[str, int]:
        return {"pars": len(self.pars)}
