"""`klondike deal`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from klondike.errors import BadRequest
from klondike.rules.cards import Cards
from klondike.rules.deals import deal_number, numbered
from klondike.rules.formats import MAX_DEAL_BYTES, read_deal, write_deal


class Style(StrEnum):
    board = "board"
    solvitaire = "solvitaire"
    digits = "digits"


def deal(
    source: Annotated[str, typer.Argument(metavar="NUMBER|FILE", help="A file's format is detected; - is the input.")],
    style: Annotated[Style, typer.Option("--format", help="How to print it.")] = Style.board,
) -> None:
    """Print a deal."""
    print(write_deal(read_deal_argument(source), style.value))


def read_deal_argument(text: str) -> Cards:
    if number := deal_number(text):
        return numbered(number)
    if text.isascii() and text.isdigit() and (len(text) > 100 or not Path(text).is_file()):
        raise BadRequest("A deal number has 1 to 20 digits, and is not 0.")
    return read_deal(read_file(text, MAX_DEAL_BYTES))


def read_file(name: str, limit: int) -> bytes:
    """Just past the limit at most: enough for the reader to refuse it."""
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise BadRequest(f"Cannot read {name}: {error.strerror}.") from None
