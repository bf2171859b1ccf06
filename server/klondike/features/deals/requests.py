"""Asking about a deal, and bringing one in."""

import base64
import binascii

from klondike.errors import BadRequest
from klondike.features.deals import DealInfo, Deals
from klondike.runtime.requests import Reading, Request
from klondike.runtime.visitor import Visitor


class GetDealInfo(Reading, tag="deal_info"):
    deal: str
    cost = 3

    async def answer(self, deals: Deals, visitor: Visitor) -> DealInfo:
        return await deals.describe(visitor.player, await deals.dealer.find(self.deal, visitor.player))


class ImportDeal(Request, tag="import_deal"):
    text: str | None = None
    file: str | None = None  # A file's bytes in Base64.
    cost = 10

    async def answer(self, deals: Deals, visitor: Visitor) -> DealInfo:
        if (self.text is None) == (self.file is None):
            raise BadRequest("Give either `text` or `file`.")
        try:
            source = self.text if self.text is not None else base64.b64decode(self.file or "", validate=True)
        except (binascii.Error, ValueError):
            raise BadRequest("`file` is not Base64.") from None
        return await deals.describe(visitor.player, await deals.dealer.bring(source, visitor.player, self.key))
