"""The site's settings: what its owner has chosen, unless an option of `klondike serve` says otherwise."""

import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import Literal, TypeAlias
from zoneinfo import ZoneInfo, available_timezones

from klondike.errors import BadRequest
from klondike.phrases import LANGUAGES

Setting: TypeAlias = Literal["name", "welcome", "access", "language", "time_zone"]

DEFAULTS: Mapping[Setting, str] = {
    "name": "Klondike",
    "welcome": "",
    "access": "open",
    "language": "",  # Each browser's own.
    "time_zone": "UTC",
}
LONGEST: Mapping[Setting, int] = {"name": 40, "welcome": 200}


class Settings:
    """Read a setting each time that it is needed, since the owner can change it while the node runs."""

    def __init__(self, saved: Mapping[str, str], given: Mapping[Setting, str]) -> None:
        self.saved, self.given = saved, dict(given)

    def __getitem__(self, setting: Setting) -> str:
        return self.given.get(setting, self.saved.get(setting, DEFAULTS[setting]))

    @property
    def time_zone(self) -> ZoneInfo:
        return ZoneInfo(self["time_zone"])


def checked(setting: Setting, typed: str) -> str:
    """Returns the value to store. An empty text stands for the default."""
    value = " ".join(typed.split()) or DEFAULTS[setting]
    if setting in LONGEST and not is_line(value, LONGEST[setting]):
        raise BadRequest("That must be one line of at most {most} characters.", most=LONGEST[setting])
    if setting == "access" and value not in ("open", "invite"):
        raise BadRequest("Access is “open” or “invite”.")
    if setting == "language" and value and value not in LANGUAGES:
        raise BadRequest("The languages are {tags}.", tags=", ".join(LANGUAGES))
    if setting == "time_zone" and value not in _time_zones():
        raise BadRequest("That is not the name of a time zone, such as Europe/Berlin.")
    return value


def is_line(text: str, longest: int) -> bool:
    return len(text) <= longest and not any(unicodedata.category(each) in ("Cc", "Cs") for each in text)


@cache
def _time_zones() -> set[str]:
    """This reads the disk. `localtime` is left out, because it differs from node to node."""
    return available_timezones() - {"localtime", "Factory"}
