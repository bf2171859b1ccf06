"""A player's calendar of daily deals. A streak is days in a row whose deal was won on its own UTC day."""

from datetime import date, timedelta

from msgspec import Struct

from klondike.services.context import Context
from klondike.services.deals import DAILY, daily_id, day_of
from klondike.store import games

DAY = timedelta(days=1)


class Day(Struct):
    day: date
    foundation_cards: int = 0
    won: bool = False
    on_the_day: bool = False


class Calendar(Struct, tag="daily"):
    today: date
    deal: str
    first_day: date
    streak: int
    best_streak: int
    days: list[Day]  # Those with a result.


async def calendar(context: Context, player: str) -> Calendar:
    days: dict[date, Day] = {}
    for deal, ended_at, cards in await context.store.read(games.daily_results, player):
        when = date.fromisoformat(deal.removeprefix(DAILY))
        day = days.setdefault(when, Day(when))
        day.foundation_cards = max(day.foundation_cards, cards)
        day.won |= cards == 52
        day.on_the_day |= cards == 52 and day_of(ended_at) == when
    streaks: dict[date, int] = {}
    for when in sorted(when for when, day in days.items() if day.on_the_day):
        streaks[when] = streaks.get(when - DAY, 0) + 1
    today = day_of(context.clock())
    return Calendar(
        today=today,
        deal=daily_id(today),
        first_day=day_of(context.store.founded_at),
        streak=streaks.get(today) or streaks.get(today - DAY, 0),  # Today's deal can still be won.
        best_streak=max(streaks.values(), default=0),
        days=[days[when] for when in sorted(days)],
    )
