"""From a file's bytes to its text."""

import webencodings

from klondike.errors import BadRequest

UNREADABLE = "\ufffd"  # What stands in the text for a byte that is not UTF-8.


def decoded(saved: bytes) -> str:
    """As browsers decode: UTF-8, unless a byte order mark says UTF-16."""
    text: str = webencodings.decode(saved, "utf-8")[0]
    if "\0" in text:
        raise BadRequest("This file cannot be read as text. Save it as plain text, in UTF-8.")
    return without_file_marks(text)


def without_file_marks(text: str) -> str:
    """Joining files leaves their start and end marks in the middle."""
    return text.replace("\ufeff", "").replace("\x1a", "")
