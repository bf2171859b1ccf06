"""Deals as other programs write them, and as people save or paste them."""

import codecs
import json
import re
import unicodedata
from itertools import chain
from typing import Literal, NamedTuple, TypeAlias

from klondike.errors import BadRequest
from klondike.rules.cards import DECK, RANK, RANKS, SUITS, Card, Cards, spoken
from klondike.rules.deals import columns_of, stock_of

Format: TypeAlias = Literal["board", "solvitaire", "digits"]

MAX_DEAL_BYTES = 16 * 1024

_SUIT_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f\ufeff\u200b\x1a")
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")  # From a terminal.
_STOCK_LABEL = re.compile(r"\W*(TALON|STOCK)\b")
_OTHER_LABEL = re.compile(r"[^:]*:|\s*[1-7][.)]\s")
_BY_ROWS = [(column, row) for row in range(7) for column in range(row, 7)]


class _Pile(NamedTuple):
    cards: list[Card]
    place: str  # Where in the text it stands, for error messages.


def write_deal(deal: Cards, style: Format) -> str:
    columns, stock = columns_of(deal), stock_of(deal)
    if style == "digits":
        cards = [*(columns[column][row] for column, row in _BY_ROWS), *stock]
        return "".join(f"{RANK[card]:02}{SUITS.index(card[1]) + 1}" for card in cards)
    if style == "solvitaire":
        piles = [[*(card[0] + card[1].lower() for card in column[:-1]), column[-1]] for column in columns]
        return json.dumps({"tableau piles": piles, "stock": stock[::-1]}, separators=(",", ":")).replace("T", "10")
    rows = (" ".join([*(f"<{card}>" for card in column[:-1]), column[-1]]) for column in columns)
    return "\n".join(["Talon: " + " ".join(stock), *rows])


def read_deal(saved: bytes) -> Cards:
    """Read a deal in any of the formats, or say what is wrong with it and where."""
    if len(saved) > MAX_DEAL_BYTES:
        raise BadRequest(f"A deal can be at most {MAX_DEAL_BYTES // 1024} kB.")
    text = unicodedata.normalize("NFKC", _COLOURS.sub("", decoded(saved))).translate(_SUIT_SYMBOLS)
    if not text.strip():
        raise BadRequest("The deal is empty.")
    if re.search(r'^[^\S\n]*\{\s*(["“}]|$)', text, re.MULTILINE):
        return _assemble(*_read_solvitaire(text))
    lines = [(f"line {number}", line.upper()) for number, line in enumerate(text.splitlines(), start=1)]
    digits = [(place, line) for place, line in lines if re.fullmatch(r'[0-9\s,"]+', line) and line.strip()]
    if sum(len(line) for _, line in digits) > 52:
        return _assemble(*_read_digits(digits))
    return _assemble(*_read_board(lines))


def decoded(saved: bytes) -> str:
    """The text of a file, whichever encoding an editor gave it."""
    if saved.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return saved.decode("utf-32", "replace")
    if saved.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return saved.decode("utf-16", "replace")
    if saved.count(0) > len(saved) // 4:
        return saved.decode("utf-16-be" if saved[::2].count(0) > saved[1::2].count(0) else "utf-16-le", "replace")
    try:
        return saved.decode("utf-8-sig")
    except UnicodeDecodeError:
        return saved.decode("cp1252", "replace")


def _spelt(word: str) -> Card | None:
    card = word.upper().replace("10", "T")
    return card if card in RANK else None


def _pile(words: list[str], place: str) -> _Pile:
    for word in words:
        if not _spelt(word):
            raise BadRequest(f"{word[:20]!r} ({place}) is not a card.")
    return _Pile([card for card in map(_spelt, words) if card], place)


def _read_board(lines: list[tuple[str, str]]) -> tuple[list[_Pile], list[_Pile]]:
    stock: list[_Pile] = []
    columns: list[_Pile] = []
    for place, line in lines:
        label = _STOCK_LABEL.match(line) or _OTHER_LABEL.match(line)
        words = re.findall(r"[^\W_]+", line[label.end() if label else 0 :])
        cards = sum(map(bool, map(_spelt, words)))
        among_the_columns = (stock or columns) and len(columns) < 7 and all(len(word) <= 3 for word in words)
        if not words or (2 * cards <= len(words) and not among_the_columns):
            continue  # A title or a note.
        pile, so_far = _pile(words, place), sum(len(part.cards) for part in stock[:24])
        wrapped = stock and not columns and so_far < 24 and len(words) > 1  # The first column has one card.
        (stock if _STOCK_LABEL.match(line) or len(words) > 14 or wrapped else columns).append(pile)
    if not stock and not columns:
        raise BadRequest(
            "No cards were found. A deal is a `Talon:` line and seven columns, Solvitaire JSON, or digits."
        )
    return columns, stock


def _read_solvitaire(text: str) -> tuple[list[_Pile], list[_Pile]]:
    text = text.translate(str.maketrans("“”", '""'))
    try:
        layout, _ = json.JSONDecoder().raw_decode(text, text.index("{"))
    except json.JSONDecodeError as error:
        raise BadRequest(f"The JSON is broken on line {error.lineno}: {error.msg}.") from None
    except (RecursionError, ValueError):
        raise BadRequest("The JSON is nested too deeply, or holds too long a number.") from None
    piles, stock = layout.get("tableau piles"), layout.get("stock")
    if not isinstance(piles, list) or not all(isinstance(pile, list) for pile in [*piles, stock]):
        raise BadRequest('A Solvitaire deal needs the lists "tableau piles" and "stock".')
    columns = [_pile(list(map(str, pile)), f"tableau pile {number}") for number, pile in enumerate(piles, start=1)]
    return columns, [_pile(list(map(str, reversed(stock))), "the stock")]


def _read_digits(lines: list[tuple[str, str]]) -> tuple[list[_Pile], list[_Pile]]:
    digits = [(place, digit) for place, line in lines for digit in re.findall("[0-9]", line)]
    if len(digits) % 3:
        raise BadRequest(f"A deal in digits has 156 of them, three to a card; this has {len(digits)}.")
    singles = []
    for start in range(0, len(digits), 3):
        place, code = f"card {start // 3 + 1}, {digits[start][0]}", "".join(d for _, d in digits[start : start + 3])
        rank, suit = int(code[:2]), int(code[2])
        if not (1 <= rank <= 13 and 1 <= suit <= 4):
            raise BadRequest(f"{code!r} ({place}) is not a card.")
        singles.append(_Pile([RANKS[rank - 1] + SUITS[suit - 1]], place))
    _check_deck(singles, "")
    laid = dict(zip(_BY_ROWS, (single.cards[0] for single in singles), strict=False))
    return [_Pile([laid[column, row] for row in range(column + 1)], "") for column in range(7)], singles[28:]


def _assemble(columns: list[_Pile], stock: list[_Pile]) -> Cards:
    stock_size = sum(len(part.cards) for part in stock)
    faults = [
        f"Column {number} ({column.place}) has {len(column.cards)} cards instead of {number}."
        for number, column in enumerate(columns, start=1)
        if len(column.cards) != number
    ]
    if len(columns) != 7:
        faults.insert(0, f"There are {len(columns)} columns instead of 7.")
    if stock_size != 24:
        faults.insert(0, f"The stock{f' ({stock[0].place})' if stock else ''} has {stock_size} cards instead of 24.")
    _check_deck([*stock, *columns], faults[0] if faults else "")
    return tuple(chain.from_iterable(pile.cards for pile in (*columns, *stock)))


def _check_deck(piles: list[_Pile], wrong_shape: str) -> None:
    places: dict[Card, list[str]] = {card: [] for card in DECK}
    for pile in piles:
        for card in pile.cards:
            places[card].append(pile.place)
    doubled = [f"The {spoken(card)} appears twice ({at[0]} and {at[1]})." for card, at in places.items() if len(at) > 1]
    missing = [f"The {spoken(card)} is missing." for card, at in places.items() if not at]
    more = [f"So are {len(missing) - 3} more."] if len(missing) > 3 else []
    if faults := [*doubled[:3], *missing[:3], *more, *filter(None, [wrong_shape])]:
        raise BadRequest(" ".join(faults))
