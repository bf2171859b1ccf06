"""How good the moves of a game were, on what its player had seen at the time."""

from dataclasses import dataclass

from klondike.engine.assessment import Blame, Marked, assess, positions_in
from klondike.engine.claims import paragraph
from klondike.engine.judging import Mark
from klondike.game.attempts import Outline
from klondike.library.notation import written
from klondike.rules.steps import Step
from klondike.solver import Verdict, first_lost


@dataclass(frozen=True)
class Decision:
    number: int  # Its place among the game's actions, from 1. Whatever was undone is not counted.
    played: Step
    mark: Mark
    loss: float  # The chance of winning that it gave away.
    better: Step | None
    reason: str  # Why a slip or a mistake was one.

    def __str__(self) -> str:
        instead = f", losing {self.loss:.0%}; better was {written(self.better)}. {self.reason}" if self.better else ""
        return f"{self.number}. {written(self.played)}: {self.mark}{instead}"


@dataclass(frozen=True)
class Review:
    verdict: Verdict  # Whether the deal could be won with every card known.
    accuracy: float | None  # From 0 to 1. None if there was nothing to decide.
    decisions: tuple[Decision, ...]
    chances: tuple[float, ...]  # Of winning, at the opening and after each action.
    losing_move: int | None  # The number of the action after which no win was left.
    losing_move_was: Blame | None

    @property
    def faults(self) -> tuple[Decision, ...]:
        """The slips and mistakes."""
        return tuple(each for each in self.decisions if each.mark != "best")

    def __str__(self) -> str:
        lines = ["No decisions." if self.accuracy is None else f"Accuracy {self.accuracy:.0%}.", *map(str, self.faults)]
        blame = "a mistake" if self.losing_move_was == "mistake" else "bad luck"
        return "\n".join([*lines, *[f"Action {self.losing_move} lost the game, by {blame}."] * bool(self.losing_move)])


def _reason(marked: Marked) -> str:
    return str(paragraph((*marked.why.cost, *marked.why.keeps))) if marked.why else ""


def review(outline: Outline, seconds: float) -> Review:
    """Of the latest attempt. Only the solver's part is limited in time."""
    line, rules = positions_in(outline, outline.game.attempt), outline.game.rules
    found = first_lost([position.board for position in line], rules, seconds)
    judged = assess(line, rules, found.losing_index, lambda: True)
    decisions = (
        Decision(each.index + 1, line[each.index].played[0], each.mark, each.loss, each.better, _reason(each))
        for each in judged.marks
    )
    chances = tuple(percent / 100 for percent in judged.percents)
    return Review(
        found.verdicts[0], judged.accuracy, (*decisions,), chances, found.losing_index, judged.losing_move_was
    )
