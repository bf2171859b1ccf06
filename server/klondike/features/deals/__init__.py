"""Where cards come from, and who may see them."""

from typing import Literal

from msgspec import Struct

from klondike.features.accounts import Accounts
from klondike.features.deals.access import Access
from klondike.features.deals.dealer import Dealer
from klondike.features.deals.ids import title_of
from klondike.features.deals.showings import Showings
from klondike.features.deals.winnable import WinnableDeals
from klondike.phrases import phrase
from klondike.runtime.context import Context
from klondike.runtime.feature import Feature, Preview
from klondike.store.queries.deals import Deal, DealKind


class DealInfo(Struct, tag="deal"):
    deal: str
    kind: DealKind
    known: bool
    first_attempt: Literal["ahead", "under_way", "spent"]
    guarded: bool  # Whether a peek and an export would be refused.


class Deals(Feature):
    def __init__(self, context: Context, accounts: Accounts) -> None:
        super().__init__(context)
        self.winnable = WinnableDeals(context)
        self.access = Access(context, accounts.sessions)
        self.dealer = Dealer(context, self.winnable, self.access)
        self.showings = Showings(context)

    def start(self) -> None:
        self.context.tasks.start(self.winnable.warm_up())

    async def describe(self, player: str, deal: Deal) -> DealInfo:
        history = await self.showings.history(player, deal.id)
        first: Literal["ahead", "under_way", "spent"] = "ahead"
        if deal.kind == "offline":  # It has no board.
            first = "spent"
        elif history and history.facts:
            first = "under_way" if history.first_is_open else "spent"
        return DealInfo(deal.id, deal.kind, deal.known, first, await self.access.is_guarded(player, deal.id))

    async def preview(self, path: list[str]) -> Preview | None:
        match path:
            case ["daily"]:
                return Preview(phrase("Daily deal"), phrase("One deal a day, the same for everyone."))
            case ["deal", deal]:
                return Preview(title_of(deal), phrase("Play the same cards, and compare your result."))
            case ["leaderboard", deal]:
                return Preview(title_of(deal), phrase("See the best results, and try to beat them."))
        return None
