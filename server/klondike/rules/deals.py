"""A deal is 52 cards in order: each column from its deepest card, left to right, then the stock as it is drawn."""

import random
import re
from itertools import chain

from klondike.rules.cards import DECK, RANKS, Card, Cards

DAILY = "daily-"  # How the id of a day's deal begins.
OFFLINE = "offline"  # How the id of a deal begins whose cards were handed out. No random id holds an "l".
PUZZLE = "puzzle-"  # A puzzle's game has this and the puzzle's id in place of a deal.

_SHARED = {card: card for card in DECK}


def columns_of(deal: Cards) -> tuple[Cards, ...]:
    return tuple(deal[n * (n + 1) // 2 :][: n + 1] for n in range(7))


def stock_of(deal: Cards) -> Cards:
    return deal[28:]


def pack(deal: Cards) -> str:
    """The 104 letters by which a deal is stored."""
    return "".join(deal)


def unpack(letters: str) -> Cards:
    return tuple(_SHARED[letters[i : i + 2]] for i in range(0, len(letters), 2))


def shuffled(chance: random.Random) -> Cards:
    return tuple(chance.sample(DECK, len(DECK)))


def deal_number(text: str) -> int | None:
    """The number in a deal id such as `007`, or None if the id is of another kind."""
    return int(text) or None if re.fullmatch(r"[0-9]{1,20}", text) else None


def numbered(number: int) -> Cards:
    """The Klondike deal that PySolFC gives this number."""
    deck = _pysol_shuffle(number)
    columns: list[list[Card]] = [[] for _ in range(7)]
    # Six ever shorter face-down rows, then the face-up row; each is dealt from the right.
    for leftmost in (1, 2, 3, 4, 5, 6, 0):
        for column in reversed(columns[leftmost:]):
            column.append(deck.pop())
    return (*chain(*columns), *reversed(deck))


def _pysol_shuffle(number: int) -> list[Card]:
    if number < 32000:
        deck, state, picks = list(DECK), number, []
        for size in range(52, 1, -1):
            state = (214013 * state + 2531011) % 2**31
            picks.append((state >> 16) % size)
    else:
        deck, twister = [_SHARED[rank + suit] for suit in "CSHD" for rank in RANKS], random.Random(number)
        picks = [int(twister.random() * size) for size in range(52, 1, -1)]
    for place, pick in zip(range(51, 0, -1), picks, strict=True):
        deck[place], deck[pick] = deck[pick], deck[place]
    return deck
