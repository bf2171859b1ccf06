"""A player's tries at the exercises of one subject: the mistakes of one of their games, or the lessons."""

from typing import TypeAlias

from msgspec import Struct

from klondike.game.records import Event, MergedOut, Record

LESSONS = "lessons"  # The subject of the lessons. Any other subject is a game's id.
REST_MS = 3_600_000  # A mistake that was not put right comes back after this long, once its answer has faded.


class Try(Struct, frozen=True, gc=False):
    exercise: str
    at: int
    solved: bool


class Tried(Event, frozen=True):
    exercise: str
    solved: bool


class TriesMerged(Event, frozen=True, tag="tries_merged"):
    """A guest has signed in, and brought these along."""

    tries: tuple[Try, ...]


TrainingEvent: TypeAlias = Tried | TriesMerged | MergedOut


class Training(Struct, frozen=True):
    id: str
    last: Record[TrainingEvent]
    tries: dict[str, Try]  # By exercise, the try that solved it, or else the latest.


def training_id(player: str, subject: str) -> str:
    return f"{player}/{subject}"


def exercise_at(attempt: int, version: int) -> str:
    """The name of the mistake that a game's version made."""
    return f"{attempt}/{version}"


def is_due(latest: Try | None, now: int) -> bool:
    return not latest or (not latest.solved and now >= latest.at + REST_MS)


def evolve(stream_id: str, before: Training | None, record: Record[TrainingEvent]) -> Training:
    event, tries = record.event, dict(before.tries if before else {})
    if isinstance(event, MergedOut):
        return Training(stream_id, record, {})
    for new in event.tries if isinstance(event, TriesMerged) else [Try(event.exercise, record.at, event.solved)]:
        tries[new.exercise] = max(new, tries.get(new.exercise, new), key=lambda each: (each.solved, each.at))
    return Training(stream_id, record, tries)
