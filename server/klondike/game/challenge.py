"""An offer of a live duel. It starts only when one player accepts while the other is waiting for them."""

from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from klondike.game.records import Event, Record
from klondike.rules.options import DrawCount

LASTS_MS = 7 * 86_400_000

State: TypeAlias = Literal["open", "accepted", "declined", "cancelled", "expired"]


class Offered(Event, frozen=True):
    """A later one turns the challenge around: it was accepted while its sender was away, so it is offered back."""

    sender: str
    receiver: str | None  # None for whoever has its link.
    draw: DrawCount
    rated: bool


class Closed(Event, frozen=True):
    state: Literal["accepted", "declined", "cancelled"]
    duels: dict[str, str] = {}  # noqa: RUF012  By player. Each struct gets a copy of the default.


ChallengeEvent: TypeAlias = Offered | Closed


class Challenge(Struct, frozen=True, gc=False):
    id: str
    last: Record[ChallengeEvent]
    offer: Offered
    offered_at: int
    closed: Closed | None = None

    def state(self, now: int) -> State:
        return self.closed.state if self.closed else "expired" if now >= self.offered_at + LASTS_MS else "open"


def evolve(challenge_id: str, before: Challenge | None, record: Record[ChallengeEvent]) -> Challenge:
    if isinstance(event := record.event, Offered):
        return Challenge(challenge_id, record, event, record.at)
    if not before:
        raise ValueError("a challenge is closed that was never offered")
    return replace(before, last=record, closed=event)
