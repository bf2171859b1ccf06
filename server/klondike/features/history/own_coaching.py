"""The coach's part of a player's data. It names no move that they have not retried, so it shows them no deal."""

from msgspec import Struct

from klondike.game.training import Try
from klondike.store import Store
from klondike.store.queries import coaching


class OwnAssessment(Struct):
    attempt: int
    accuracy: float | None
    luck: float
    faults: list[str]  # The kind of each slip and mistake, in alphabetical order.


async def assessments_of(store: Store, game: str) -> list[OwnAssessment]:
    rows = await store.read(coaching.assessments_of, game)
    faults = await store.read(coaching.faults_in, [game]) if rows else []
    return [
        OwnAssessment(
            row.attempt,
            round(row.best / row.weight, 3) if row.weight else None,
            row.luck / 100,
            sorted(fault.kind for fault in faults if fault.attempt == row.attempt),
        )
        for row in rows
    ]


async def tries_at(store: Store, player: str, subject: str) -> tuple[Try, ...]:
    return tuple(Try(row.exercise, row.at, row.solved) for row in await store.read(coaching.tries_at, player, subject))
