"""How a player has been playing lately: their accuracy, their luck, and the kinds of mistake that they make most."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from msgspec import Struct

from klondike.engine.claims import FaultKind
from klondike.features.coach.background import LATEST_GAMES, Background
from klondike.features.deals.access import Access
from klondike.store import Store
from klondike.store.databases.base import Row
from klondike.store.queries import coaching

CHARTED_GAMES = 100
HABITS = 3


class FormPoint(Struct):
    ended_at: int
    accuracy: float  # Of this game.
    running: float  # Of this game and those before it, up to `LATEST_GAMES` in all.


class Habit(Struct):
    kind: FaultKind
    count: int
    loss: float  # In wins.


class Form(Struct, tag="form"):
    games: int  # How many the next five fields are based on.
    wins: int
    accuracy: float | None
    luck: float  # The wins that new cards gave, less those that they took.
    loss: float  # The wins that slips and mistakes cost.
    habits: list[Habit]
    points: list[FormPoint]  # Oldest first.
    pending: int  # How many of the latest games have yet to be assessed.


async def form_of(store: Store, access: Access, background: Background, player: str) -> Form:
    """It names no card and no move, so it shows the player no deal."""
    results = await store.read(coaching.latest_of, player, CHARTED_GAMES)
    withheld = await access.closed_or_todays(player, {row.deal for row in results})
    if pending := sum(row.weight is None and row.deal not in withheld for row in results[:LATEST_GAMES]):
        background.hurry(player)
    assessed = [row for row in results if row.weight is not None and row.deal not in withheld]
    latest = {(row.game, row.attempt): row for row in assessed[:LATEST_GAMES]}
    faults = await store.read(coaching.faults_in, {game for game, _ in latest})
    faults = [fault for fault in faults if (fault.game, fault.attempt) in latest]
    points = [
        FormPoint(row.ended_at, own, _accuracy(assessed[at : at + LATEST_GAMES]) or 0)
        for at, row in enumerate(assessed)
        if (own := _accuracy([row])) is not None
    ]
    return Form(
        games=len(latest),
        wins=sum(row.foundation_cards == 52 for row in latest.values()),
        accuracy=_accuracy(list(latest.values())),
        luck=sum(row.luck for row in latest.values()) / 100,
        loss=sum(fault.loss for fault in faults) / 100,
        habits=_habits(faults),
        points=points[::-1],
        pending=pending,
    )


def _accuracy(games: Sequence[Row]) -> float | None:
    weight: int = sum(row.weight for row in games)
    return round(sum(int(row.best) for row in games) / weight, 3) if weight else None


def _habits(faults: Sequence[Row]) -> list[Habit]:
    """The commonest kinds, and of equally common ones the costliest. "Unclear" is nothing that can be practised."""
    counts = Counter(fault.kind for fault in faults if fault.kind != "unclear")
    found = [Habit(kind, count, sum(f.loss for f in faults if f.kind == kind) / 100) for kind, count in counts.items()]
    return list(islice(sorted(found, key=lambda habit: (-habit.count, -habit.loss, habit.kind)), HABITS))
