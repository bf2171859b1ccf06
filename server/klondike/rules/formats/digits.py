"""Klondike-Solver's format: three digits a card, dealt row by row."""

import re
from collections.abc import Iterator
from functools import partial

from klondike.errors import BadRequest
from klondike.phrases import phrase
from klondike.rules.cards import DECK, RANK, SUITS, Cards
from klondike.rules.deals import columns_of, stock_of
from klondike.rules.formats.piles import FoundDeal, Pile, check_deck, not_a_card

_LENGTH = 156
_CODES = {card: f"{RANK[card]:02}{SUITS.index(card[1]) + 1}" for card in DECK}
_CARDS = {code: card for card, code in _CODES.items()}
_BY_ROWS = [(column, row) for row in range(7) for column in range(row, 7)]

_WHOLE = re.compile(rf"(?<![0-9])(?:[0-9]{{{_LENGTH}}})++(?![0-9])")
_ALONE = re.compile(r'[0-9\s,"]+')
_AMONG_WORDS = re.compile(r"[0-9]{21,}|\b[0-9]{3}(?:[\s,;-]+[0-9]{3}\b){6,}")


def write(deal: Cards) -> str:
    columns = columns_of(deal)
    return "".join(_CODES[card] for card in (*(columns[column][row] for column, row in _BY_ROWS), *stock_of(deal)))


def find(text: str) -> Iterator[FoundDeal]:
    for parts in _runs(text):
        if sum(len(digits) for _, digits in parts) > _LENGTH // 3:  # Fewer digits are a date, or a deal's number.
            yield FoundDeal(parts[0][0], partial(_read, parts))


def _runs(text: str) -> Iterator[list[tuple[int, str]]]:
    """The digits that belong together, by line, since a deal may be wrapped."""
    run: list[tuple[int, str]] = []
    length = 0
    for number, line in enumerate(text.split("\n"), start=1):
        whole = re.findall(f".{{{_LENGTH}}}", "".join(_WHOLE.findall(line)))
        digits = "" if whole else line if _ALONE.fullmatch(line) else "".join(_AMONG_WORDS.findall(line))
        if length >= _LENGTH or (not digits and line):
            yield run
            run, length = [], 0
        yield from ([(number, deal)] for deal in whole)
        if digits := re.sub("[^0-9]", "", digits):
            run.append((number, digits))
            length += len(digits)
    yield run


def _read(parts: list[tuple[int, str]]) -> Cards:
    digits, lines = "".join(part for _, part in parts), [number for number, part in parts for _ in part]
    if len(digits) % 3 or len(digits) > _LENGTH:
        raise BadRequest(
            "A deal in digits has 156 of them, three to a card; this has {number} (line {line}).",
            number=len(digits),
            line=lines[0],
        )
    if [3, 6, 9, 12, 15, 18, 21] in ([len(part) for _, part in parts[start : start + 7]] for start in (0, 1)):
        raise BadRequest(
            "The digits (line {line}) are set out in columns, but a deal in digits goes row by row.", line=lines[0]
        )
    singles = []
    for start in range(0, len(digits), 3):
        code, place = (
            digits[start : start + 3],
            phrase("card {number}, line {line}", number=start // 3 + 1, line=lines[start]),
        )
        if code not in _CARDS:
            raise not_a_card(code, place)
        singles.append(Pile([_CARDS[code]], place))
    check_deck(singles)
    cards = [single.cards[0] for single in singles]
    return (*(card for _, card in sorted(zip(_BY_ROWS, cards, strict=False))), *cards[28:])
