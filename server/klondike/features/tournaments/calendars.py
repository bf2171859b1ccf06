"""A tournament's date, or a series' coming dates, as an iCalendar file."""

import asyncio
from datetime import UTC, datetime
from itertools import islice

from msgspec import Struct

from klondike.game.series import Series
from klondike.game.tournament import Tournament
from klondike.runtime.context import Context

DATES = 26


class CalendarFile(Struct, tag="tournament_calendar"):
    filename: str
    text: str


async def calendar_of(context: Context, tournament: Tournament, site_url: str | None) -> CalendarFile:
    """Each date is an event of its own in UTC, so that no calendar has to agree with us about a time zone's rules."""
    announced, now = tournament.announced, context.clock()
    start = announced.starts_at or tournament.closes_at  # Without a start time, the date to note is the close.
    starts, path = [start], f"tournament/{tournament.id}"
    if announced.series and not (series := await context.find(Series, announced.series)).is_stopped:
        starts, path = [*islice(series.planned.starts(now), DATES)], f"series/{series.id}"
    link = site_url and f"{site_url.rstrip('/')}/{path}"
    text = await asyncio.to_thread(_written, announced.name, path, link, starts, announced.closes_at - start, now)
    return CalendarFile(f"klondike-{tournament.id}.ics", text)


def _written(name: str, path: str, link: str | None, starts: list[int], length_ms: int, now: int) -> str:
    from icalendar import Calendar, Event  # It takes a while to import, and few servers are ever asked for it.

    calendar = Calendar({"prodid": "-//Klondike//Tournaments//EN", "version": "2.0"})
    for start in starts:
        event = Event()
        moments = {"dtstamp": now, "dtstart": start} | ({"dtend": start + length_ms} if length_ms else {})
        for field, moment in moments.items():
            event.add(field, datetime.fromtimestamp(moment // 1000, UTC))
        # The same id for the same date, so that importing the file again adds no second entry.
        for field, text in {"uid": f"{path}/{start}@klondike", "summary": name, "url": link}.items():
            if text:
                event.add(field, text)
        calendar.add_component(event)
    return str(calendar.to_ical().decode())
