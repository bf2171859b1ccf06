"""The symbols that people type for suits and cards."""

import re

from klondike.rules.cards import SUITS

SYMBOLS = "♣♦♥♠"
LETTERS = str.maketrans(SYMBOLS, SUITS)

_OTHER_FORMS = {"♣": "♧☘🍀", "♦": "♢◆◇◊⬥⬦⬧⬨🔶🔷🔸🔹💎", "♥": "♡❤❣🤍🖤", "♠": "♤"}
# Unicode has a character for each card, in a row of sixteen for each suit. The C is the knight, which Klondike lacks.
_PLAYING_CARDS = {
    0x1F0A1 + 16 * row + place: rank + suit
    for row, suit in enumerate("♠♥♦♣")
    for place, rank in enumerate("A23456789TJCQK")
}
_VARIATION_SELECTORS = dict.fromkeys(range(0xFE00, 0xFE10))  # A phone adds one to make a symbol an emoji.
_SUIT_FORMS = {ord(form): suit for suit, forms in _OTHER_FORMS.items() for form in forms}
_USUAL = _SUIT_FORMS | _PLAYING_CARDS | _VARIATION_SELECTORS

_RANK = "(?:10|[2-9ATJQK])"
_RANK_THEN_SUIT = re.compile(rf"(?<![\w{SYMBOLS}])({_RANK}) ([{SYMBOLS}])(?!\w)", re.IGNORECASE)
_SUIT_THEN_RANK = re.compile(rf"(?<!\w)([{SYMBOLS}]) ({_RANK})(?![\w{SYMBOLS}])", re.IGNORECASE)
_ENDS_WITH_RANK = re.compile(rf"[{SYMBOLS}] {_RANK}[^\w{SYMBOLS}]*+$", re.IGNORECASE)


def with_usual_symbols(text: str) -> str:
    """Every form of a suit's symbol becomes the one in SYMBOLS."""
    return text.translate(_USUAL)


def closed_up(line: str) -> str:
    """Removes the spaces within the cards of `4 ♥ A ♣` or `♥ 4 ♣ A`. The line's end shows which form it has."""
    ends_with_rank = _ENDS_WITH_RANK.search(line)
    return (_SUIT_THEN_RANK if ends_with_rank else _RANK_THEN_SUIT).sub(r"\1\2", line)


def is_lower_case(card: str) -> bool | None:
    """Whether a card's suit is in lower case. A symbol has no case, and gives None."""
    return None if set(card) & set(SYMBOLS) else bool(re.search("[cdhs]", card))
