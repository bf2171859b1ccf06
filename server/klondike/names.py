"""Players' names: in any script, always plain text, and compared as people would compare them."""

import unicodedata
from functools import cache
from typing import NamedTuple

from klondike.errors import BadRequest

LONGEST = 32

_JOINERS = "\u200c\u200d"  # Invisible, but Persian, the Indic scripts and emoji are spelt with them.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\u034f"  # Letters and symbols by category, and yet they draw nothing.


class Name(NamedTuple):
    """A name as it is shown and as it is compared. No two accounts share an `account_name` or a `likeness`."""

    shown: str
    account_name: str
    likeness: str

    @classmethod
    def of(cls, shown: str) -> "Name":
        return cls(shown, compared(shown), likeness(shown))


class Spelling(NamedTuple):
    """The forms by which a name is looked up, strictest first. Two spellings are one name if any form is equal."""

    compared: str
    likeness: str
    lower_case_likeness: str  # A capital I looks like an l, so a name's likeness can change with its case.

    @classmethod
    def of(cls, text: str) -> "Spelling":
        return cls(compared(text), likeness(text), likeness(text.casefold()))

    def distance(self, other: "Spelling") -> int | None:
        """0 for the closest match, and more for looser ones. None if the two are different names."""
        return next((place for place, key in enumerate(self) if key == other[place]), None)

    def is_part_of(self, other: "Spelling") -> bool:
        # The likeness of an m is "rn", which would make "Tor" a part of "Tom".
        alike = zip(self[1:], other[1:], strict=True)
        return self.compared in other.compared or any(
            part.replace("rn", "m") in whole.replace("rn", "m") for part, whole in alike
        )


class Sought(NamedTuple):
    """An account's name as somebody typed it, with the likenesses under which that account may be stored."""

    spelling: Spelling
    likenesses: frozenset[str]

    @classmethod
    def of(cls, typed: str) -> "Sought":
        cases = typed, typed.lower(), typed.title(), typed.upper()
        return cls(Spelling.of(typed), frozenset(map(likeness, cases)))


def tidied(name: str, longest: int = LONGEST) -> str:
    """Pasted spaces and direction marks are dropped without a word; what cannot be shown is refused."""
    kept = "".join(char for char in name if char in _JOINERS or unicodedata.category(char) != "Cf")
    name = unicodedata.normalize("NFC", " ".join(kept.split()))
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in name):
        raise BadRequest("A name cannot hold control characters.")
    if not any(unicodedata.category(char)[0] in "LNPS" for char in compared(name)):
        raise BadRequest("A name needs at least one visible character.")
    if len(name) > longest:
        raise BadRequest("A name can have at most {most} characters.", most=longest)
    return name


def compared(name: str) -> str:
    """Equal for names that differ only in case, Unicode form or invisible characters."""
    is_plain = name.isascii() and name.isprintable()  # Most names are, and a search compares them all.
    visible = name if is_plain else "".join(char for char in name if not _is_invisible(char))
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


def likeness(name: str) -> str:
    """Equal for names that look alike, by Unicode's table of confusables (the skeleton of UTS 39), in either case."""
    name = name.replace("´", "'")  # It is typed for an apostrophe, but NFKC would make it a space with an accent.
    return _skeleton(compared(_skeleton(unicodedata.normalize("NFKC", name))))


def _skeleton(text: str) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """The library lists each pair both ways round. A prototype is the side with several partners, or the longer."""
    from confusable_homoglyphs.utils import load  # Its own loaded copy would stay in memory, at 18 MB.

    table = load("confusables.json").items()
    # The library's table sets right-to-left letters between direction marks.
    alike = {text.strip("\u200e"): [each["c"].strip("\u200e") for each in others] for text, others in table}
    return {
        ord(text): other
        for text, (other, *more) in alike.items()
        if len(text) == 1 and not more and (len(alike[other]) > 1 or len(other) > 1 or other < text)
    }
