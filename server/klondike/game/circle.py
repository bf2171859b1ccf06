"""One player's ties to others: whom they follow and block, whether they hide, and what they have read."""

from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from klondike.game.records import Event, MergedOut, Record

MOST_TIES = 300

Tie: TypeAlias = Literal["follows", "blocks"]


class Tied(Event, frozen=True):
    """A player has at most one tie to another, so blocking someone also stops following them."""

    ties: dict[str, Tie | None]  # By the other player. None ends a tie.


class Hid(Event, frozen=True):
    hidden: bool


class ReadInbox(Event, frozen=True, tag="read_inbox"):
    until: int


CircleEvent: TypeAlias = Tied | Hid | ReadInbox | MergedOut


class Circle(Struct, frozen=True, gc=False):
    id: str  # The player's.
    last: Record[CircleEvent]
    ties: dict[str, Tie]
    hidden: bool = False  # Then nobody is told that they are online.
    read_until: int = 0


def evolve(player: str, before: Circle | None, record: Record[CircleEvent]) -> Circle:
    now = replace(before, last=record) if before else Circle(player, record, {})
    match event := record.event:
        case Tied():
            return replace(now, ties={other: tie for other, tie in {**now.ties, **event.ties}.items() if tie})
        case Hid():
            return replace(now, hidden=event.hidden)
        case ReadInbox():
            return replace(now, read_until=max(now.read_until, event.until))
    return Circle(player, record, {})
