"""What a deal's id says: its number, its day, or nothing."""

import re
from datetime import UTC, date, datetime

from klondike.errors import BadRequest, NotFound
from klondike.phrases import Phrase, phrase
from klondike.rules.deals import DAILY, deal_number
from klondike.runtime.ids import could_be_id

HOUR = 3_600_000


def day_of(moment: int) -> date:
    return datetime.fromtimestamp(moment / 1000, UTC).date()


def day_in(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise BadRequest("There is no such day. A date is written like 2026-12-25.") from None


def current_days(moment: int) -> list[date]:
    """The two or three dates that it is somewhere on Earth, from UTC-12 to UTC+14."""
    return sorted({day_of(moment + hours * HOUR) for hours in (-12, 0, 14)})


def end_of_day(day: date) -> int:
    """The first moment at which it is that date nowhere on Earth any more."""
    return (day - date(1970, 1, 1)).days * 24 * HOUR + 36 * HOUR


def daily_id(day: date) -> str:
    return DAILY + day.isoformat()


def is_todays(deal_id: str, moment: int) -> bool:
    return deal_id.startswith(DAILY) and deal_id in map(daily_id, current_days(moment))


def is_public(deal_id: str) -> bool:
    """Whether anyone can name it. The id of any other deal is a secret of those who have played or been sent it."""
    return deal_id.isdigit() or deal_id.startswith(DAILY)


def plain_id(deal_id: str) -> str:
    """`007` is `7`."""
    if number := deal_number(deal_id):
        return str(number)
    if not re.fullmatch(r"daily-[0-9]{4}-[0-9]{2}-[0-9]{2}", deal_id) and (
        not could_be_id(deal_id) or deal_id.isdigit()
    ):
        raise NotFound("There is no such deal. A deal number has 1 to 20 digits, and is not 0.")
    return deal_id


def title_of(deal_id: str) -> Phrase:
    """A preview's title. Strangers read it, so it never gives away a secret deal's id."""
    if (deal_id := plain_id(deal_id)).isdigit():
        return phrase("Deal {deal}", deal=deal_id)
    day = deal_id.removeprefix(DAILY)
    return phrase("A shuffled deal") if day == deal_id else phrase("Daily deal {date}", date=day)
