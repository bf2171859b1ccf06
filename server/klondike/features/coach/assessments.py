"""How the engine's part of a review is sent, and how it is stored for Retry and for Me."""

import msgspec
from msgspec import Struct

from klondike.engine.assessment import Assessment
from klondike.engine.claims import FaultKind, paragraph
from klondike.engine.explanations import Explanation
from klondike.game.attempts import Outline
from klondike.phrases import Phrase
from klondike.rules.steps import Line
from klondike.store.databases.bulk import Values


class Why(Struct):
    """The reason for a slip or a mistake."""

    kind: FaultKind
    reason: str  # `cost` and `keeps` in English.
    cost: Phrase
    keeps: Phrase
    line: Line  # The better one.

    @classmethod
    def of(cls, found: Explanation) -> "Why":
        reason = str(paragraph(found.cost + found.keeps))
        return cls(found.kind, reason, paragraph(found.cost), paragraph(found.keeps), found.line)


def move_versions(outline: Outline, attempt: int) -> list[int]:
    """For each position of the final line but the last, the version that was played from it."""
    return [turn.version for turn in outline.attempt(attempt).end.line()[1:]]


def rows(found: Assessment, versions: list[int]) -> tuple[Values, list[Values]]:
    """The values for the tables `assessments` and `faults`, where chances are in hundredths."""
    figures = {"best": found.best, "weight": found.weight, "luck": round(100 * (found.luck or 0))}
    return figures, [
        {
            "version": versions[each.index],
            "mark": each.mark,
            "kind": each.why.kind,
            "loss": round(100 * each.loss),
            "explanation": msgspec.json.encode(each.why).decode(),
        }
        for each in found.marks
        if each.why
    ]
