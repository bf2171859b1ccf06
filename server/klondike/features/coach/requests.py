"""Reviews, Retry, practice games, a player's form and the lessons. A hint is an action, and comes by `play`."""

from typing import Annotated

from msgspec import Meta

from klondike.features.coach import Coach
from klondike.features.coach.exercises import Verdict
from klondike.features.coach.form import Form, form_of
from klondike.features.coach.lessons import Lesson, LessonName, LessonsDone
from klondike.features.coach.retries import Mistakes, Place, Retry
from klondike.features.coach.reviews import Review
from klondike.game.view import View
from klondike.rules.steps import Line
from klondike.runtime.requests import Count, Reading, Request
from klondike.runtime.visitor import Visitor

TriedLine = Annotated[Line, Meta(max_length=300)]


class GetReview(Reading, tag="review"):
    game: str
    attempt: Count
    cost = 10

    async def answer(self, coach: Coach, visitor: Visitor) -> Review:
        return await coach.reviews.review(visitor.player, self.game, self.attempt, visitor.channel.push)


class Practise(Request, tag="practice"):
    game: str
    attempt: Count
    version: Count
    cost = 10

    async def answer(self, coach: Coach, visitor: Visitor) -> View:
        visitor.check_room(coach.context.limits)
        game = await coach.practising.start(visitor.player, self.key, self.game, self.attempt, self.version)
        return await coach.viewers.open(visitor, game)


class OpenRetry(Reading, tag="retry"):
    game: str
    attempt: Count
    version: Count

    async def answer(self, coach: Coach, visitor: Visitor) -> Retry:
        return await coach.retries.open(visitor.player, Place(self.game, self.attempt, self.version))


class JudgeRetry(Reading, tag="judge_retry"):
    game: str
    attempt: Count
    version: Count
    line: TriedLine
    from_memory: bool = False

    async def answer(self, coach: Coach, visitor: Visitor) -> Verdict:
        place = Place(self.game, self.attempt, self.version)
        return await coach.retries.judge(visitor.player, place, self.line, self.from_memory)


class ListMistakes(Reading, tag="mistakes"):
    async def answer(self, coach: Coach, visitor: Visitor) -> Mistakes:
        return await coach.retries.queue(visitor.player)


class GetForm(Reading, tag="form"):
    async def answer(self, coach: Coach, visitor: Visitor) -> Form:
        return await form_of(coach.context.store, coach.access, coach.background, visitor.player)


class ListLessons(Reading, tag="lessons"):
    async def answer(self, coach: Coach, visitor: Visitor) -> LessonsDone:
        return await coach.lessons.done(visitor.player)


class OpenLesson(Reading, tag="lesson"):
    lesson: LessonName

    async def answer(self, coach: Coach, visitor: Visitor) -> Lesson:
        return coach.lessons.open(self.lesson)


class JudgeLesson(Reading, tag="judge_lesson"):
    lesson: LessonName
    position: Count
    line: TriedLine

    async def answer(self, coach: Coach, visitor: Visitor) -> Verdict:
        return await coach.lessons.judge(visitor.player, self.lesson, self.position, self.line)
