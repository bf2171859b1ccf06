"""Finding which way a board's columns and stock run. A board that leaves this in doubt is refused."""

import re
from collections.abc import Sequence

from klondike.errors import BadRequest
from klondike.rules.formats.piles import face_up_first
from klondike.rules.formats.rows import Row
from klondike.rules.formats.text import UNREADABLE

COLUMNS = re.compile(r"column|tableau|piles|face.up")
_STOCK = re.compile(r"\b(stock|talon)\b")
_ORDER = re.compile(r"\b(first|last|top|bottom|left|right|end|not|inver\w+|revers\w+|backward\w*|kcots)\b")
_TOP_CARD_FIRST = re.compile(r"(top|face.up)( cards?)?( is| comes)?.first|revers|backward")
_LAST_FIRST = re.compile(
    r"\b(last|bottom)\b.{0,25}\bfirst|\b(top|next|first card)\b.{0,20}\b(last|right|at the end)\b|bottom.(to.top|up)"
    r"|revers|backward|right.to.left|from the (end|right|bottom)"
)
_IN_ORDER = re.compile(
    r"\b(top|next|first)\b.{0,20}\b(first|left)\b|first.to.last|top.(to.bottom|down)|left.to|(?<!reverse )draw order"
)
# A note that has only these words states an order. Any other may be a title that happens to hold some of them.
_STATEMENT_WORD = re.compile(
    "the|an?|each|all|its|is|are|in|on|at|to|from|with|note|order|cards?|stock|talon|columns?|tableau|piles?|face|up"
    "|down|next|comes|runs?|draw|drawn|dealt|listed|written|given|shown"
)


def is_spoken_of(note: Row) -> bool:
    return bool(_ORDER.search(_words(note)))


def is_face_up_first(stock: Sequence[Row], columns: Sequence[Row], notes: Sequence[Row], must_show: bool) -> bool:
    stated = [(True, row.pile.place) for row in stock if re.search("nalot|nolat", row.label)]
    # Dashes that appear only in the columns may be marks, or may just separate the cards.
    doubt = must_show or (_has_dashes(columns) and not _has_dashes(stock))
    for words, row in _sentences([*notes, *columns], COLUMNS):
        if _TOP_CARD_FIRST.search(words):
            doubt = True
            stated += [(True, row.pile.place)] if _is_statement(words) else []
    verdict = face_up_first([row.pile for row in columns], stated)
    if verdict is None and doubt:
        raise BadRequest(
            "Nothing shows for sure which end of a column is face up ({place}). Put <> round the face-down cards.",
            place=columns[-1].pile.place,
        )
    return bool(verdict)


def is_drawn_last_first(stock: Row, columns: Sequence[Row], notes: Sequence[Row]) -> bool:
    said: set[bool | None] = _stock_orders(stock.label)
    if re.search(r"\bnot\b", stock.label) or (not said and _ORDER.search(stock.label)):
        said.add(None)
    if not said:
        for words, _ in _sentences(notes, _STOCK):
            said |= _stock_orders(words) if _is_statement(words) else {None} if True in _stock_orders(words) else set()
    # Programs that split a column with `|` list their "Stock" from either end.
    barred = "stock" in stock.label and all(row.body.count("|") == 1 for row in columns[1:])
    if len(said) > 1 or None in said or (barred and not said):
        raise BadRequest(
            "It is not clear which end of the stock ({place}) is drawn first. "
            "Label it `Stock (first card drawn first):` or `Stock (last card drawn first):`.",
            place=stock.pile.place,
        )
    return True in said


def _stock_orders(words: str) -> set[bool | None]:
    return {last_first for last_first, pattern in ((True, _LAST_FIRST), (False, _IN_ORDER)) if pattern.search(words)}


def _sentences(rows: Sequence[Row], subject: re.Pattern[str]) -> list[tuple[str, Row]]:
    return [(words, row) for row in rows for words in re.split("[.;]", _words(row)) if subject.search(words)]


def _is_statement(words: str) -> bool:
    each = re.findall(r"[^\W\d_]+", words)
    return "not" not in each and all(_STATEMENT_WORD.fullmatch(word) or _ORDER.fullmatch(word) for word in each)


def _words(row: Row) -> str:
    return f"{row.label} {row.body.lower() if row.strays else ''}"


def _has_dashes(rows: Sequence[Row]) -> bool:
    """A character that could not be read may have been a dash."""
    return any(re.search(rf"\w ?[-{UNREADABLE}] ?\w", row.body) for row in rows)
