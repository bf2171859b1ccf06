"""The ideas that a puzzle can turn on. The page `/puzzles?theme=ID` practises one of them."""

from typing import Literal, TypeAlias, get_args

# Split a run, take a card back, make room for a King, shift the stock (in draw 3 only), and order of play.
Theme: TypeAlias = Literal["split", "back", "king", "shift", "order"]

THEMES: tuple[Theme, ...] = get_args(Theme)
