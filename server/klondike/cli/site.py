"""The options that say where the site is and what it is called, and its link as a QR code."""

import io
import re
import sys
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from klondike.errors import BadRequest

if TYPE_CHECKING:
    from klondike.runtime.settings import Setting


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


def checked_settings(typed: "dict[Setting, str | None]") -> "dict[Setting, str]":
    """The settings that were given as options. The owner's page cannot change these."""
    from klondike.runtime.settings import checked

    given: dict[Setting, str] = {}
    for setting, text in typed.items():
        try:
            given |= {setting: checked(setting, text)} if text else {}
        except BadRequest as refusal:
            raise BadRequest(
                f"--{'site-name' if setting == 'name' else setting.replace('_', '-')}: {refusal}"
            ) from None
    return given


def checked_line(option: str, text: str, longest: int) -> str:
    from klondike.runtime.settings import is_line

    if not is_line(line := " ".join(text.split()), longest):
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
