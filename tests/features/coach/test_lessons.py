from typing import get_args

import pytest

from klondike.engine.exercises import legal_line, verdict_on
from klondike.engine.explanations import explain
from klondike.features.coach.lessons import LessonName, problems

KINDS = {
    "look": "blind",
    "deepest": "shallow",
    "places": "place",
    "kings": "king",
    "foundations": "foundation",
    "shift": "shift",
}


@pytest.mark.parametrize("lesson", get_args(LessonName))
def test_the_engine_agrees_with_every_position_of_a_lesson(lesson):
    assert explain(*problems(lesson)[0]).kind == KINDS[lesson]
    for knowledge, tempting, better in problems(lesson):
        board, _ = knowledge.imagined()
        cards = [
            *board.cards_on_foundations(),
            *board.talon,
            *(card for pile in board.down + board.up for card in pile),
        ]
        assert len(set(cards)) == len(cards) == 52
        assert verdict_on(knowledge, legal_line(knowledge, tempting), better).outcome == "worse"
        # The answer is withheld from the judge here, so that it has to find the line good by itself.
        assert verdict_on(knowledge, legal_line(knowledge, better), tempting).outcome == "good"


async def test_a_lesson_is_done_once_its_last_position_is_played_well(local):
    ann = await local.client()
    exercises = (await ann.ask("lesson", lesson="places"))["exercises"]
    await ann.refused("not_found", "judge_lesson", lesson="places", position=len(exercises), line=[])
    for position, exercise in enumerate(exercises):
        for line, outcome in (exercise["played"], "worse"), (exercise["why"]["line"], "good"):
            assert (await ann.ask("lessons"))["done"] == []
            assert (await ann.ask("judge_lesson", lesson="places", position=position, line=line))["outcome"] == outcome
    assert (await ann.ask("lessons"))["done"] == ["places"]
