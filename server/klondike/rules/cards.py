"""A card is its two-letter name, such as `AS` or `TD`. Tables answer every question about one."""

from typing import TypeAlias

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK: Cards = tuple(rank + suit for rank in RANKS for suit in SUITS)

RANK = {card: RANKS.index(card[0]) + 1 for card in DECK}
IS_RED = {card: card[1] in "DH" for card in DECK}
ACES, KINGS = DECK[:4], DECK[-4:]

# What a column accepts, by its last card, and a foundation, by its top card. None is an empty pile.
COLUMN_ACCEPTS: dict[Card | None, Cards] = {None: KINGS} | {
    last: tuple(card for card in DECK if RANK[card] == RANK[last] - 1 and IS_RED[card] != IS_RED[last]) for last in DECK
}
FOUNDATION_ACCEPTS: dict[Card | None, Cards] = {None: ACES} | {
    top: tuple(card for card in DECK if RANK[card] == RANK[top] + 1 and card[1] == top[1]) for top in DECK
}
PREVIOUS_IN_SUIT = {card: top for top, cards in FOUNDATION_ACCEPTS.items() for card in cards}

RANK_NAMES = dict(enumerate(["Ace", *map(str, range(2, 11)), "Jack", "Queen", "King"], start=1))
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def spoken(card: Card) -> str:
    """`7H` is the "7 of hearts"."""
    return f"{RANK_NAMES[RANK[card]]} of {SUIT_NAMES[card[1]]}"
