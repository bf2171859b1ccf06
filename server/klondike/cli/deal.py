"""`klondike deal`."""

import re
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from klondike.errors import BadRequest
from klondike.rules.cards import Cards
from klondike.rules.deals import deal_number, numbered
from klondike.rules.formats import MAX_COLLECTION_BYTES, read_deals, write_deal, written_number


class Style(StrEnum):
    board = "board"
    solvitaire = "solvitaire"
    digits = "digits"


def deal(
    source: Annotated[str, typer.Argument(metavar="NUMBER|FILE", help="A file's format is detected; - is the input.")],
    style: Annotated[Style, typer.Option("--format", help="How to print it.")] = Style.board,
) -> None:
    """Print a deal, or each deal of a file."""
    gap = "\n\n" if style is Style.board else "\n"
    print(gap.join(write_deal(cards, style.value) for cards in deals_named(source).values()))


def deals_named(text: str) -> dict[str, Cards]:
    """The deals that an argument stands for, each under the name by which to report it."""
    is_file = len(text) <= 100 and Path(text).is_file()
    if number := deal_number(text) or (not is_file and written_number(text)):
        return {str(number): numbered(number)}
    if re.fullmatch("#?[0-9]+", text) and not is_file:
        raise BadRequest("A deal number has 1 to 20 digits, and is not 0.")
    deals = read_deals(read_file(text, MAX_COLLECTION_BYTES))
    return {f"{text}:{place}" if len(deals) > 1 else text: cards for place, cards in enumerate(deals, start=1)}


def read_file(name: str, limit: int) -> bytes:
    """Reads at most just past the limit, which is enough for the caller to refuse a file that is too long."""
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise BadRequest(f"Cannot read {name}: {error.strerror}.") from None
