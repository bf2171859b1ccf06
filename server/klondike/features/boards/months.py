"""A month of daily deals: its standing in each draw, and each player's trophies.

A day counts for a player who won their first attempt at its deal, without a pass limit, while it was today's. Both are
read from the leaderboards, so nothing more is stored, and a hinted or struck result is left out here as it is there.
"""

import asyncio
from bisect import bisect_left, insort
from calendar import monthrange
from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import Literal, TypeAlias

from msgspec import Struct

from klondike.errors import NotFound
from klondike.features.accounts.names import Named
from klondike.features.deals.ids import daily_id, day_of, end_of_day, is_todays
from klondike.rules.deals import DAILY
from klondike.runtime.context import Context
from klondike.store.queries import months, players
from klondike.store.queries.months import Total

Medal: TypeAlias = Literal["bronze", "silver", "gold"]

DAYS_NEEDED: dict[Medal, int] = {"bronze": 7, "silver": 14, "gold": 21}
LISTED = 50
LARGE = 1000  # A standing of more players than this is cached, since adding it up reads every win of the month.


class MonthEntry(Struct):
    rank: int
    player: Named
    days: int
    elapsed_ms: int


class MonthStanding(Struct, tag="daily_month"):
    month: str
    draw: int
    total: int
    entries: list[MonthEntry]
    own: MonthEntry | None


class MonthRecord(Struct):
    month: str
    days: int
    medal: Medal | None


class Trophies(Struct, tag="trophies"):
    player: Named
    months: list[MonthRecord]  # Those in which a day counts, the latest first.
    days_needed: dict[Medal, int]


class Months:
    def __init__(self, context: Context) -> None:
        self._context, self._store = context, context.store
        self._cached = context.cache("month_standings", 8)
        self._adding_up = asyncio.Lock()

    async def standing(self, player: str, day: date | None, draw: Literal[1, 3]) -> MonthStanding:
        """Of the month that holds this day. Others' totals may be a few minutes old, but never the player's own."""
        first = (day or day_of(self._context.clock())).replace(day=1)
        days = [first.replace(day=number + 1) for number in range(monthrange(first.year, first.month)[1])]
        deadlines = {daily_id(each): end_of_day(each) for each in days}
        totals = await self._totals(deadlines, draw)
        own = await self._store.read(months.totals, deadlines, draw, player)
        leaders = [each for each in totals[:LISTED] if each.player != player]
        profiles = await self._store.read(players.now, [player, *(each.player for each in leaders)])
        # A cached standing may still hold someone who has since been barred, deleted, or has signed in.
        fit = {id for id, profile in profiles.items() if profile.id == id and not (profile.barred or profile.deleted)}
        shown = [each for each in leaders if each.player in fit]
        dropped = len(leaders) - len(shown)

        def entry(rank: int, total: Total) -> MonthEntry:
            return MonthEntry(rank, Named.of(profiles[total.player]), -total.minus_days, total.elapsed_ms)

        place = bisect_left(totals, own[0]) if own else LISTED
        if place < LISTED:
            insort(shown, own[0])
        entries = [entry(rank, each) for rank, each in enumerate(shown[:LISTED], start=1)]
        mine = entry(1 + (shown.index(own[0]) if place < LISTED else place - dropped), own[0]) if own else None
        total = max(len(totals) - dropped, mine.rank if mine else 0)
        return MonthStanding(first.isoformat()[:7], draw, total, entries, mine)

    async def trophies(self, player: str) -> Trophies:
        """Days in both draws count together."""
        if not (profile := await self._context.player_now(player)):
            raise NotFound("There is no such player.")
        wins = [] if profile.barred or profile.bot else await self._store.read(months.first_wins, profile.id)
        days = Counter(deal.removeprefix(DAILY)[:7] for deal, ended_at in wins if is_todays(deal, ended_at))
        records = [MonthRecord(month, count, _medal(count)) for month, count in sorted(days.items(), reverse=True)]
        return Trophies(Named.of(profile), records, DAYS_NEEDED)

    async def _totals(self, deadlines: dict[str, int], draw: Literal[1, 3]) -> Sequence[Total]:
        key = min(deadlines), draw
        async with self._adding_up:  # A crowd that comes together costs one reading.
            totals: Sequence[Total] = self._cached.get(key) or await self._store.read(months.totals, deadlines, draw)
            if len(totals) > LARGE:
                self._cached.setdefault(key, totals)
            return totals


def _medal(days: int) -> Medal | None:
    return next((medal for medal, needed in reversed(DAYS_NEEDED.items()) if days >= needed), None)
