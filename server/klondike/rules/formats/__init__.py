"""Deals as other programs write them, and as people save or paste them. docs/formats.md describes each format."""

import re
import unicodedata
from typing import Literal, TypeAlias

from klondike.errors import BadRequest
from klondike.phrases import sentences, translatable
from klondike.rules.cards import Cards
from klondike.rules.deals import deal_number, numbered
from klondike.rules.formats import board, digits, solvitaire
from klondike.rules.formats.symbols import with_usual_symbols
from klondike.rules.formats.text import UNREADABLE, decoded, without_file_marks

Format: TypeAlias = Literal["board", "solvitaire", "digits"]

MAX_DEAL_BYTES = 16 * 1024
MAX_COLLECTION_BYTES = 1_000_000

_PLAIN = str.maketrans("“”−–", '""--', "\u200b\u200c\u200d\u200e\u200f\u2060")
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")  # From a terminal.
# Six digits or more need the word or the sign, or they might be a deal in digits that was cut short.
_NUMBER = re.compile(r"(?:(?:deal|game):? ?#?|#|(?=[0-9]{1,5}$)) ?([0-9]+)", re.IGNORECASE)


def write_deal(deal: Cards, style: Format) -> str:
    return {"board": board.write, "solvitaire": solvitaire.write, "digits": digits.write}[style](deal)


def read_deal(source: str | bytes) -> Cards:
    """The one deal in a pasted text, or in a file's bytes."""
    if len(source) > MAX_DEAL_BYTES:
        raise BadRequest("A deal can be at most {most} kB.", most=MAX_DEAL_BYTES // 1024)
    deal, *others = read_deals(source)
    if others:
        raise BadRequest("There are several deals here ({number}). Import one deal at a time.", number=len(others) + 1)
    return deal


def read_deals(source: str | bytes) -> list[Cards]:
    """Every deal in a text or a file, in any of the formats. A refusal says what is wrong and where."""
    if len(source) > MAX_COLLECTION_BYTES:
        raise BadRequest("A file of deals can be at most {most} MB.", most=MAX_COLLECTION_BYTES // 10**6)
    text = without_file_marks(source) if isinstance(source, str) else decoded(source)
    try:
        return _deals_in(text)
    except BadRequest as fault:
        if UNREADABLE not in text:
            raise
        advice = translatable("Some characters could not be read. Save the file in UTF-8.")
        raise BadRequest(sentences(fault.phrase, advice)) from None


def _deals_in(text: str) -> list[Cards]:
    lines = with_usual_symbols(unicodedata.normalize("NFKC", _COLOURS.sub("", text))).translate(_PLAIN).splitlines()
    if not (filled := [line.strip() for line in lines if line.strip()]):
        raise BadRequest("The deal is empty.")
    in_json, rest = solvitaire.find("\n".join(lines))
    found = sorted([*in_json, *digits.find(rest), *board.find(rest)], key=lambda each: each.line)
    if not found:
        if all(numbers := [written_number(line) for line in filled]):
            return [numbered(number) for number in numbers if number]
        raise BadRequest(
            "No cards were found. A deal is a `Talon:` line and seven columns, Solvitaire JSON, 156 digits, "
            "or a number, as in `Deal 123`."
        )
    deals = []
    for place, each in enumerate(found, start=1):
        try:
            deals.append(each.read())
        except BadRequest as fault:
            if len(found) == 1:
                raise
            raise BadRequest(
                "Deal {number} of {total}: {fault}", number=place, total=len(found), fault=fault.phrase
            ) from None
    return deals


def written_number(text: str) -> int | None:
    """The deal that `#123` or `Deal 123` names."""
    return deal_number(match[1]) if (match := _NUMBER.fullmatch(text)) else None
