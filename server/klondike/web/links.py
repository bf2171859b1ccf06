"""Links as they arrive from a chat or an email, which often takes the sentence's punctuation for part of the link."""

import re
from urllib.parse import quote, unquote

# Every path and query that the site shares ends in a letter or a digit. Japanese and Chinese leave no space after their
# punctuation, and English often leaves none after a dash, so the words that follow those come along too.
_SENTENCE_END = re.compile(
    r"[\u2013\u2014\u2026\u3001\u3002\u3009-\u3011\uff01\uff08\uff09\uff0c\uff0e\uff1a\uff1b\uff1f]"
)
_UP_TO_LAST_WORD = re.compile(r".*[^\W_]", re.DOTALL)


def without_punctuation(target: str) -> str:
    """Trims both the path and the query of a request, since some sites add a query of their own to a link."""
    path, _, query = target.partition("?")
    path, query = _trimmed(path, may_end_in="/") or "/", _trimmed(query, may_end_in="=")
    return f"{path}?{query}" if query else path


def _trimmed(part: str, may_end_in: str) -> str:
    text = unquote(part)
    found = _UP_TO_LAST_WORD.match(_SENTENCE_END.split(text, maxsplit=1)[0])
    kept = found[0] if found else ""
    if text in (kept, kept + may_end_in):
        return part
    # The part's own spelling is kept, since an escaped `&` or `/` does not mean the same as a plain one.
    characters = re.findall(r"%[c-f][\da-f](?:%[89ab][\da-f])*|%[\da-f]{2}|.", part, re.IGNORECASE | re.DOTALL)
    return quote("".join(characters[: len(kept)]), safe="%/&=+,:;@")
