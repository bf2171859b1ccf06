"""The options that say where the site is and what it is called, and its link as a QR code."""

import io
import re
import sys
import unicodedata
from enum import StrEnum
from typing import Annotated

import typer

from klondike.errors import BadRequest


class Switch(StrEnum):
    on = "on"
    off = "off"


GuessAddressOption = Annotated[
    Switch,
    typer.Option(envvar="KLONDIKE_GUESS_ADDRESS", help="Off in a container, whose own address nobody can reach."),
]
PublicUrlOption = Annotated[
    str | None,
    typer.Option(envvar="KLONDIKE_PUBLIC_URL", metavar="URL", help="The address in shared links. It may have a path."),
]

_PUBLIC_URL = re.compile(r"https?://([\w.-]+|\[[\da-fA-F:.]+\])(:\d{1,5})?(/[A-Za-z0-9_~-][A-Za-z0-9._~-]*)*/?")
_LONGEST_URL = 200


def checked_public_url(url: str | None) -> str | None:
    """Returns the URL without a final slash."""
    if not url:
        return None
    if len(url) > _LONGEST_URL or not _PUBLIC_URL.fullmatch(url):
        raise BadRequest(
            "--public-url is a scheme, a host and perhaps a path of plain letters, digits and hyphens, such as "
            f"https://example.org/cards, in at most {_LONGEST_URL} characters."
        )
    return url.rstrip("/")


def checked_line(option: str, text: str, longest: int) -> str:
    line = " ".join(text.split())
    if len(line) > longest or any(unicodedata.category(each) in ("Cc", "Cs") for each in line):
        raise BadRequest(f"{option} is a line of at most {longest} printable characters.")
    return line


def print_qr(url: str) -> None:
    """Prints the code only on a terminal, never into a log or a pipe."""
    if sys.stderr.isatty() and sys.stderr.encoding.lower() == "utf-8":
        import segno

        drawing = io.StringIO()
        segno.make_qr(url).terminal(drawing, border=2, compact=True)
        # White on black whatever the terminal's colours, since some cameras cannot read a negative.
        for line in drawing.getvalue().splitlines():
            print(f"\x1b[97;40m{line}\x1b[0m", file=sys.stderr)
