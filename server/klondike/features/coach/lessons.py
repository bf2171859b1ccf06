"""Six lessons, each a few positions in which one habit costs games. The page has their words."""

from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from klondike.engine.explanations import explain
from klondike.engine.knowledge import Knowledge
from klondike.errors import NotFound
from klondike.features.coach.exercises import Exercise, Exercises, Verdict
from klondike.features.coach.syllabus import POSITIONS, WIN_RATES
from klondike.game.training import LESSONS
from klondike.rules.cards import Card
from klondike.rules.options import DrawCount, Rules
from klondike.rules.steps import DRAW, Line, Move
from klondike.store import Store
from klondike.store.queries import coaching

LessonName: TypeAlias = Literal["look", "deepest", "places", "kings", "foundations", "shift"]


class Lesson(Struct, tag="lesson"):
    exercises: list[Exercise]
    draw: DrawCount  # The one in which the win rates were measured.
    wins_without: float  # The engine's win rate without the habit that the lesson warns of.
    wins_with: float


class LessonsDone(Struct, tag="lessons"):
    done: list[LessonName]


class Problem(NamedTuple):
    knowledge: Knowledge
    tempting: Line
    better: Line


def problems(name: str) -> list[Problem]:
    return [Problem(_knowledge(draw, table), _line(bad), _line(good)) for draw, table, bad, good in POSITIONS[name]]


class Lessons:
    def __init__(self, store: Store, exercises: Exercises) -> None:
        self._store, self._exercises = store, exercises
        self._all = {
            name: Lesson([Exercise.of(*each[:2], explain(*each)) for each in problems(name)], *WIN_RATES[name])
            for name in POSITIONS
        }

    def open(self, name: LessonName) -> Lesson:
        return self._all[name]

    async def judge(self, player: str, name: LessonName, position: int, line: Line) -> Verdict:
        """A lesson is done once its last position has been played well."""
        exercises = self._all[name].exercises
        if position >= len(exercises):
            raise NotFound("The lesson has no such position.")
        knowledge = problems(name)[position].knowledge
        verdict = await self._exercises.judge(player, knowledge, line, exercises[position].why.line)
        if verdict.outcome == "good" and position == len(exercises) - 1:
            await self._exercises.note(player, LESSONS, name, solved=True)
        return verdict

    async def done(self, player: str) -> LessonsDone:
        return LessonsDone([row.exercise for row in await self._store.read(coaching.tries_at, player, LESSONS)])


def _knowledge(draw: DrawCount, table: str) -> Knowledge:
    homes, talon, *columns = (part.split() for part in table.split("|"))
    cards: list[Card | None] = [None if word == "?" else word for word in talon if word != "/"]
    foundations = (*homes, *[None] * (4 - len(homes)))
    down, up = tuple((None,) * int(count) for count, *_ in columns), tuple(tuple(run) for _, *run in columns)
    return Knowledge(down, up, tuple(cards), talon.index("/"), foundations, 1, Rules(draw))


def _line(words: str) -> Line:
    return tuple(DRAW if word == "-" else Move(word[:2], word[2:]) for word in words.split())
