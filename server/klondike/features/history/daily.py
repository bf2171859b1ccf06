"""A player's calendar of daily deals. A streak is days in a row whose deal a person won while it was today's."""

from datetime import date, timedelta

from msgspec import Struct

from klondike.features.deals.dealer import first_day
from klondike.features.deals.ids import current_days, daily_id, day_of, is_todays
from klondike.rules.deals import DAILY
from klondike.runtime.context import Context
from klondike.store.queries import games

DAY = timedelta(days=1)


class Day(Struct):
    day: date
    foundation_cards: int = 0
    won: bool = False
    on_the_day: bool = False
    unaided: bool = False  # Won without a hint or a program.
    program: bool = False  # Won only by a program.


class Calendar(Struct, tag="daily"):
    today: date
    deal: str
    first_day: date
    streak: int
    best_streak: int
    days: list[Day]  # Only the days with a result are listed.


async def calendar(context: Context, player: str, today: date | None) -> Calendar:
    """`today` is the player's date. If it is not that date anywhere on Earth, the nearest current date is used."""
    days: dict[date, Day] = {}
    for deal, ended_at, cards, hints, program in await context.store.read(games.daily_results, player):
        when = date.fromisoformat(deal.removeprefix(DAILY))
        day = days.setdefault(when, Day(when))
        day.foundation_cards = max(day.foundation_cards, cards)
        if cards == 52:
            day.program = program and (day.program or not day.won)
            day.won = True
            day.on_the_day |= not program and is_todays(deal, ended_at)
            day.unaided |= not program and not hints
    streaks: dict[date, int] = {}
    for when in sorted(when for when, day in days.items() if day.on_the_day):
        streaks[when] = streaks.get(when - DAY, 0) + 1
    now = context.clock()
    current = current_days(now)
    today = min(max(today or day_of(now), current[0]), current[-1])
    # A streak stands while the deal that would continue it can still be won in time, which may be yesterday's.
    unbroken = [when for when in streaks if current[0] - DAY <= when <= today]
    return Calendar(
        today=today,
        deal=daily_id(today),
        first_day=await first_day(context),
        streak=streaks[max(unbroken)] if unbroken else 0,
        best_streak=max(streaks.values(), default=0),
        days=[days[when] for when in sorted(days)],
    )
