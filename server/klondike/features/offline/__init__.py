"""Games that are played in the page, without the server: handing out their deals, and taking their actions in."""

from klondike.features.deals import Deals
from klondike.features.history import History
from klondike.features.offline.handouts import Handouts
from klondike.features.offline.uploads import Uploads
from klondike.runtime.context import Context
from klondike.runtime.feature import Feature


class Offline(Feature):
    def __init__(self, context: Context, deals: Deals, history: History) -> None:
        super().__init__(context)
        self.handouts = Handouts(context, deals.winnable)
        self.uploads = Uploads(context, deals.access, history.outlines)
