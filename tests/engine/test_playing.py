import random
import zlib
from itertools import islice
from statistics import mean, median

import msgspec
import pytest

from klondike.engine import candidates, choice, samples
from klondike.engine.autoplay import autoplay, turns
from klondike.engine.grades import GRADES, grade_of
from klondike.engine.knowledge import Knowledge
from klondike.engine.levels import COACH, HOUSE, LEVELS
from klondike.rules.board import Board
from klondike.rules.cards import DECK
from klondike.rules.deals import numbered
from klondike.rules.moves import judge, legal_moves
from klondike.rules.options import Rules
from klondike.rules.steps import DRAW
from klondike.solver import solve
from tests.engine.games import played, remembered
from tests.solver.cores import interpreted
from tests.support.lines import advised_game

OPTIONS = [Rules(1), Rules(3), Rules(1, passes=1), Rules(1, passes=3), Rules(3, passes=3), Rules(3, passes=99)]


@pytest.mark.parametrize("rules", OPTIONS, ids=repr)
@pytest.mark.parametrize("level", [*LEVELS.values(), HOUSE[3], COACH], ids=[*map(str, LEVELS), "house", "coach"])
def test_shuffling_the_unseen_cards_changes_nothing_that_it_has_done(rules, level):
    chance, number = random.Random(f"{rules}{level.samples}"), 1 + OPTIONS.index(rules)
    deal, (line, _) = numbered(number), remembered(Board.dealt(numbered(number)), rules, level)
    cut, board = chance.randrange(len(line) // 2), Board.dealt(deal)
    unseen = board.hidden_cards()
    for step in line[:cut]:
        board = board.after(step, rules.draw)
        unseen &= board.hidden_cards()
    swapped = dict(zip(sorted(unseen), chance.sample(sorted(unseen), len(unseen)), strict=True))
    other = tuple(swapped.get(card, card) for card in deal)
    assert other != deal
    steps = (step for _, steps, _ in turns(Board.dealt(other), rules, level) for step in steps)
    assert tuple(islice(steps, cut + 1)) == line[: cut + 1]


def test_knowledge_holds_only_the_cards_that_have_been_face_up():
    board = Board.dealt(numbered(1)).drawn(3)
    remembered = board.down[6][-1]
    text = msgspec.json.encode(Knowledge.of(board, Rules(3), {remembered})).decode()
    assert {card for card in DECK if f'"{card}"' in text} == set(DECK) - board.hidden_cards() | {remembered}


@pytest.mark.parametrize("rules", OPTIONS, ids=repr)
def test_its_games_are_legal_and_end_where_it_says(rules):
    for number in range(1, 9):
        line, end = played(number, rules, 1 + number % 4)
        board = Board.dealt(numbered(number))
        for step in line:
            board = board.after(judge(board, step, rules), rules.draw)
        assert board == end


def test_each_level_wins_more_than_the_one_below():
    wins = [sum(played(deal, Rules(3), level)[1].is_won for deal in range(1, 121)) for level in (1, 2, 3, 4)]
    assert wins == sorted(set(wins))


def test_grades_order_the_wins_of_a_player_that_took_no_part_in_grading(monkeypatch):
    monkeypatch.setattr("klondike.engine.grades.autoplay", remembered)
    rules, wins = Rules(3), {grade: [] for grade in GRADES}
    for deal in range(1, 101):
        board = Board.dealt(numbered(deal))
        if solve(board, rules, 0.05).verdict == "winnable":
            wins[grade_of(board, rules)].append(advised_game(deal, 3)[1].is_won)
    easy, medium, hard, expert = (sum(each) / len(each) for each in wins.values())
    assert easy > medium > hard >= expert


def test_the_top_level_wins_deals_that_the_next_one_loses():
    deals = range(1, 21)
    top, next_one = (sum(played(deal, Rules(3), level)[1].is_won for deal in deals) for level in (5, 4))
    assert top > next_one


def test_the_coach_turns_up_cards_at_once_and_wins_in_far_fewer_moves_than_the_top_level():
    rules, moves, offered = Rules(1), [], []
    for deal in range(1, 13):
        board = Board.dealt(numbered(deal))
        (line, end), (patient_line, patient_end) = remembered(board, rules, COACH), played(deal, rules, 5)
        if end.is_won and patient_end.is_won:
            moves.append(len(line) / len(patient_line))
        if any(down and up[0] in legal_moves(board) for down, up in zip(board.down, board.up, strict=True)):
            offered.append(line[0] != DRAW)
    assert median(moves) < 0.8
    assert mean(offered) > 0.7


def test_every_machine_plays_the_same_games():
    lines = [played(deal, rules, 5)[0] for deal, rules in enumerate(OPTIONS, start=1)]
    assert zlib.crc32(msgspec.json.encode(lines)) == 3276887183


def test_the_interpreted_search_makes_the_same_choices(monkeypatch):
    compiled = played(2, Rules(3), 4)
    for module in (samples, candidates, choice):
        monkeypatch.setattr(module, "Search", interpreted("search").Search)
    assert autoplay(Board.dealt(numbered(2)), Rules(3), LEVELS[4]) == compiled
