"""Players' names: in any script, always plain text, and compared as people would compare them."""

import secrets
import unicodedata
from typing import Any

from msgspec import Struct

from klondike.errors import BadRequest
from klondike.store.players import Profile

LONGEST = 32

_MOODS = (
    "Bold Brisk Calm Clever Dapper Eager Gentle Jolly Keen Lucky Merry Nimble Patient Plucky Quiet Steady Sunny Swift"
)
_ANIMALS = "Badger Beaver Bison Caribou Crane Falcon Fox Hare Heron Husky Lynx Marten Moose Otter Owl Puffin Raven Wolf"
_JOINERS = "\u200c\u200d"  # Invisible, but Persian, the Indic scripts and emoji are spelt with them.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\u034f"  # Letters and symbols by category, and yet they draw nothing.


class Named(Struct, frozen=True, gc=False):
    """A player as others see them. `name` is null for one who has been deleted."""

    id: str
    name: str | None
    account: bool

    @classmethod
    def of(cls, profile: Profile) -> "Named":
        return cls(profile.id, profile.name, profile.account_name is not None)

    @classmethod
    def in_row(cls, player: str, row: Any) -> "Named":
        return cls(player, row.name, row.account_name is not None)


def guest_name() -> str:
    return f"{secrets.choice(_MOODS.split())} {secrets.choice(_ANIMALS.split())} {secrets.randbelow(90) + 10}"


def tidied(name: str) -> str:
    """Pasted spaces and direction marks are dropped without a word; what cannot be shown is refused."""
    kept = "".join(char for char in name if char in _JOINERS or unicodedata.category(char) != "Cf")
    name = unicodedata.normalize("NFC", " ".join(kept.split()))
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in name):
        raise BadRequest("A name cannot hold control characters.")
    if not any(unicodedata.category(char)[0] in "LNPS" for char in compared(name)):
        raise BadRequest("A name needs at least one visible character.")
    if len(name) > LONGEST:
        raise BadRequest(f"A name can have at most {LONGEST} characters.")
    return name


def compared(name: str) -> str:
    """Equal for names that differ only in case, Unicode form or invisible characters."""
    visible = "".join(char for char in name if not _is_invisible(char))
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold())
    return " ".join(folded.split())


def _is_invisible(char: str) -> bool:
    if char.isspace():
        return False
    return (
        char in _BLANKS
        or unicodedata.category(char) in ("Cf", "Cc")
        or "VARIATION SELECTOR" in unicodedata.name(char, "")
    )
