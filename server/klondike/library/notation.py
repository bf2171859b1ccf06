"""Moves as people type them, such as `7H t3`, `10♠ 4`, `AS` or `draw`."""

import re

from klondike.errors import BadRequest
from klondike.rules.cards import Card
from klondike.rules.steps import DRAW, Move, Step

SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}

_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")
_MOVE = re.compile(r"([A2-9TJQK]|10) ?([CDHS])(?:[ >-]*(?:TO )?(T?[1-7]|F[1-4]?))?")


def parse(text: str) -> Step | Card:
    """A card alone is returned as it is, since where it goes depends on the table."""
    typed = " ".join(text.translate(_LETTERS).upper().split())
    if typed in ("D", "DRAW"):
        return DRAW
    if not (match := _MOVE.fullmatch(typed)):
        raise BadRequest(f"{text!r} is not a move. Write a card and a pile, such as '7H t3' or 'AS f', or 'draw'.")
    card, pile = match[1].replace("10", "T") + match[2], (match[3] or "").lower()
    return Move(card, f"t{pile}" if pile.isdigit() else pile) if pile else card


def written(step: Step) -> str:
    return f"{step.card} {step.to}" if isinstance(step, Move) else "draw"


def face(card: Card) -> str:
    """`TS` is "10♠"."""
    return card[0].replace("T", "10") + SYMBOLS[card[1]]
