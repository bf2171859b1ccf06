"""Asking for offline deals, and uploading the games that were played on them."""

from typing import Annotated

from msgspec import Meta

from klondike.features.offline import Offline
from klondike.features.offline.handouts import OfflineDeals
from klondike.features.offline.uploads import MOST_ACTS, Upload, Uploaded, read_act
from klondike.rules.options import Choices, DrawCount
from klondike.runtime.requests import Id, Reading, Request
from klondike.runtime.visitor import Visitor


class GetOfflineDeals(Reading, tag="offline_deals"):
    draw: DrawCount = 1
    count: Annotated[int, Meta(ge=1, le=100)] = 1

    async def answer(self, offline: Offline, visitor: Visitor) -> OfflineDeals:
        return await offline.handouts.hand_out(visitor.player, self.draw, self.count)


class UploadGame(Request, tag="upload_game"):
    deal: Id
    cards: Annotated[str, Meta(max_length=104)]
    age_ms: Annotated[int, Meta(ge=0, le=10**13)]
    acts: Annotated[list[Annotated[str, Meta(max_length=32)]], Meta(max_length=MOST_ACTS)]
    rules: Choices | None = None
    version: Annotated[int, Meta(ge=1, le=10**9)] = 1
    cost = 5

    async def answer(self, offline: Offline, visitor: Visitor) -> Uploaded:
        rules = (self.rules or Choices()).rules()
        upload = Upload(self.deal, self.cards, rules, self.age_ms, self.version, [*map(read_act, self.acts)])
        return await offline.uploads.take(visitor.player, upload)
