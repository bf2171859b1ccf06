"""From a deal's id to its cards, and the making of new deals."""

import asyncio
import random
from contextlib import suppress
from datetime import date

from klondike.engine.grades import Grade
from klondike.errors import Forbidden, NotFound, Unauthorized
from klondike.features.deals.access import Access
from klondike.features.deals.ids import current_days, day_in, plain_id
from klondike.features.deals.winnable import WinnableDeals
from klondike.rules.deals import DAILY, numbered, pack, shuffled
from klondike.rules.formats import read_deal
from klondike.rules.options import Rules
from klondike.runtime.cancelling import forbid_cancelling
from klondike.runtime.context import Context
from klondike.runtime.ids import derived_id, random_id
from klondike.store.databases.base import Conflict
from klondike.store.queries import deals
from klondike.store.queries.deals import Deal


async def first_day(context: Context) -> date:
    """The first day with a daily deal. It may precede the founding, if the clock was wrong at the first start."""
    founded = current_days(min(context.store.founded_at, context.clock()))[0]
    dealt = await context.store.read(deals.first_daily)
    return min(founded, date.fromisoformat(dealt.removeprefix(DAILY))) if dealt else founded


class Dealer:
    def __init__(self, context: Context, winnable: WinnableDeals, access: Access) -> None:
        self._context, self._store, self._winnable, self._access = context, context.store, winnable, access

    async def find(self, deal_id: str, player: str) -> Deal:
        """A deal that is open to be played and ranked."""
        deal_id = plain_id(deal_id)
        if deal_id.isdigit():
            return Deal(deal_id, "numbered", pack(numbered(int(deal_id))))
        if deal_id.startswith(DAILY):
            return await self._daily(deal_id, player)
        if not (deal := await self._store.read(deals.find, deal_id)):
            raise NotFound("There is no such deal.")
        if closed := await self._access.why_closed(player, deal_id):
            raise Forbidden(closed)
        return deal

    async def secret(self, rules: Rules, winnable: bool, player: str, grade: Grade | None = None) -> Deal:
        """Makes a secret deal without saving it. The caller commits it with the game that it is for."""
        if grade:
            cards = await self._winnable.graded(rules, grade, player)
        else:
            cards = await self._winnable.take(rules, player) if winnable else shuffled(random.SystemRandom())
        return Deal(random_id(), "secret", pack(cards))

    async def bring(self, source: str | bytes, player: str, request: str) -> Deal:
        cards = pack(await asyncio.to_thread(read_deal, source))
        deal = Deal(derived_id(self._store.secret, "deal", player, request, cards), "imported", cards, importer=player)
        with suppress(Conflict):  # The request is a resend.
            await self._store.write(deals.add, deal)
        return deal

    async def _daily(self, deal_id: str, player: str) -> Deal:
        day = day_in(deal_id.removeprefix(DAILY))
        if day > current_days(self._context.clock())[-1]:
            raise Forbidden("That day's deal is not out yet.")
        if day < await first_day(self._context):
            raise NotFound("This server had no daily deal on that day.")
        while not (deal := await self._store.read(deals.find, deal_id)):
            # What wins in draw 3 wins in draw 1. If two nodes find a deal at once, the first to save it stands.
            cards = await self._winnable.take(Rules(draw=3), player)
            if not await self._context.player_now(player):  # A request that will be refused must not write.
                raise Unauthorized("This player is gone. Say hello again.")
            forbid_cancelling()
            with suppress(Conflict):
                await self._store.write(deals.add, Deal(deal_id, "daily", pack(cards)))
        return deal
