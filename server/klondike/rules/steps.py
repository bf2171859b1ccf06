"""The two things that can happen to the cards. Every card action is a sequence of them."""

from typing import TYPE_CHECKING, Literal, TypeAlias

from msgspec import Struct

from klondike.rules.cards import DECK

COLUMNS = ("t1", "t2", "t3", "t4", "t5", "t6", "t7")
FOUNDATIONS = ("f1", "f2", "f3", "f4")

# The decoder checks these names; the type checker cannot read a computed Literal.
if TYPE_CHECKING:
    CardName: TypeAlias = str
    PileName: TypeAlias = str
else:
    CardName = Literal[DECK]
    PileName = Literal[("f", *FOUNDATIONS, *COLUMNS)]


class Move(Struct, frozen=True, gc=False, tag_field="do", tag="move"):
    """A card, with any that lie on it, goes to a pile. `f` is whichever foundation is its own."""

    card: CardName
    to: PileName


class Draw(Struct, frozen=True, gc=False, tag_field="do", tag="draw"):
    """Cards turn from the stock; with an empty stock, the waste is recycled."""


Step: TypeAlias = Move | Draw
Line: TypeAlias = tuple[Step, ...]

DRAW = Draw()
