import os
import random
from functools import reduce
from itertools import product

import pytest
from msgspec.structs import replace

from klondike.engine import advice
from klondike.engine.advice import recommend
from klondike.engine.assessment import Assessment, Marked, Position, assess
from klondike.engine.autoplay import autoplay, turns
from klondike.engine.knowledge import Knowledge
from klondike.engine.levels import COACH, HOUSE, LEVELS
from klondike.engine.reasons import Reason, because, reason
from klondike.rules.board import Board
from klondike.rules.cards import DECK, KINGS
from klondike.rules.deals import numbered
from klondike.rules.moves import can_draw, judge, legal_moves, openings
from klondike.rules.options import Rules
from klondike.rules.shortcuts import is_safe
from klondike.rules.steps import COLUMNS, DRAW, FOUNDATIONS, Move
from klondike.solver import first_lost
from tests.engine.games import played
from tests.solver.exhaustive import position
from tests.support.lines import advised_game

GAMES = 20 if os.environ.get("KLONDIKE_SOAK") else 2


def positions(deal, rules, line):
    board, seen = Board.dealt(numbered(deal)), set()
    for step in (*line, None):
        seen = seen | set(DECK) - board.hidden_cards()
        yield Position(board, seen, (step,) if step else ())
        board = board.after(step, rules.draw) if step else board


def fits(board, card, piles):
    """Were it loose."""
    wanted, _ = openings(board.up, board.foundations)
    return any(pile in piles for pile in wanted.get(card, ()))


def reachable(board, rules):
    tops = {board.waste_top}
    for _ in range(50):
        board = board.drawn(rules.draw) if can_draw(board, rules) else board
        tops.add(board.waste_top)
    return tops


def claims(board, step, card, rules, chance, end):
    """For each sentence, whether the real table bears it out. `end` is where the whole line leads."""
    after, hidden = board.after(step, rules.draw), [len(down) for down in board.down]
    column = None if step == DRAW else board.column_of(step.card)
    turns_up = after.face_down < board.face_down

    def opens(piles):
        return fits(after, card, piles) and not turns_up

    return {
        Reason.TURNS_UP: lambda: turns_up,
        Reason.TURNS_UP_LAST: lambda: turns_up and not after.down[column],
        Reason.TURNS_UP_DEEPEST: lambda: turns_up and [count >= hidden[column] for count in hidden].count(True) == 1,
        Reason.SAFE: lambda: step.to in FOUNDATIONS and is_safe(board, step.card, rules),
        Reason.EMPTIES: lambda: not after.up[column] and card in KINGS,
        Reason.MAKES_PLACE: lambda: step.to in legal_moves(after)[card],
        Reason.MAKES_PLACE_FOR_STOCK: lambda: opens([step.to]) and card in after.talon,
        Reason.LETS_UP: lambda: opens(FOUNDATIONS) and not fits(board, card, FOUNDATIONS),
        Reason.FREES: lambda: opens(FOUNDATIONS) and after.up[column][-1] == card,
        Reason.UNCOVERS_PLACE: lambda: opens([COLUMNS[column]]),
        Reason.UNCOVERS_WASTE: lambda: board.waste[-2:] == (card, step.card),
        Reason.SHIFTS_STOCK: lambda: card in reachable(after, rules) - reachable(board, rules),
        Reason.BEFORE_BURIED: lambda: step.card == board.waste_top and after.stock_size,
        Reason.PREPARES: lambda: len(end.down[board.column_of(card)]) < hidden[board.column_of(card)],
        Reason.COMES_BACK: lambda: step.to in FOUNDATIONS and fits(after, step.card, COLUMNS),
        Reason.BEFORE_TURNING_UP: lambda: len(end.down[board.column_of(card)]) < hidden[board.column_of(card)],
        Reason.PREPARES_DRAW: lambda: step != DRAW and end.face_down == board.face_down,
        Reason.FREE_LOOK: lambda: step == DRAW and not rules.passes,
        Reason.ONLY_DRAW: lambda: not legal_moves(board),
        Reason.SEE_MORE: lambda: step == DRAW and legal_moves(board),
        Reason.REACHES_FOR_COLUMN: lambda: card in reachable(after, rules) and opens(COLUMNS),
        Reason.REACHES_FOR_FOUNDATION: lambda: card in reachable(after, rules) and opens(FOUNDATIONS),
        Reason.WINS: lambda: end.is_won,
        Reason.GATHERS: lambda: not chance and step.to in FOUNDATIONS,
        Reason.REACHES_TO_GATHER: lambda: not chance and card in reachable(after, rules) and opens(FOUNDATIONS),
    }


def test_every_reason_is_true_of_the_table_and_names_no_unseen_card(monkeypatch):
    monkeypatch.setattr(advice, "chance_after", lambda _, after, memory: 1 if after.is_won else 0.5)
    given, quick = set(), HOUSE[3]._replace(eager=True)
    for deal, rules in product(range(1, 6 * GAMES), [Rules(1), Rules(3), Rules(1, passes=2), Rules(3, passes=3)]):
        board, seen = Board.dealt(numbered(deal)), set()
        while not board.is_won and (advised := recommend(Knowledge.of(board, rules, seen), level=quick)).line:
            end = reduce(lambda board, step: board.after(step, rules.draw), advised.line, board)
            for index, step in enumerate(advised.line):
                sentence, card = because(Knowledge.of(board, rules, seen), advised.line[index:], advised.chance)
                assert card not in board.hidden_cards() - seen
                assert claims(board, step, card, rules, advised.chance, end)[sentence](), (deal, rules, sentence, board)
                given.add(sentence)
                board = board.after(step, rules.draw)
                seen |= set(board.waste)
    costs = {Reason.RECYCLE_COSTS_POINTS, Reason.RECYCLE_COSTS_A_PASS}  # These follow another sentence.
    assert given >= set(Reason) - {Reason.NO_WAY_ON, Reason.PREPARES_DRAW, Reason.BEFORE_TURNING_UP} - costs


@pytest.mark.parametrize(
    ("text", "moves", "expected"),
    [
        ("7S 3D 6C 7H | / | 9D 8S | kd 9S 8H", "8Hf4 8Sf1 9Sf1", (Reason.PREPARES, "9S")),
        ("5S 3D 3C 2H | / | 7H 6S | kd 4C", "6Sf1 4Cf3", (Reason.COMES_BACK, None)),
        ("5S 3D 3C 2H | JD / 8D | QC | 9C | kd 7C", "JDt1 8Dt2 7Ct2", (Reason.BEFORE_BURIED, None)),
        ("5S 3D 3C 2H | 8D JD / | QC | kd 4C", "JDt1 4Cf3", (Reason.BEFORE_TURNING_UP, "4C")),
    ],
)
def test_a_move_is_called_a_step_towards_a_card_only_if_the_line_needs_it(text, moves, expected):
    board = position(text + " |" * (8 - text.count("|")))
    line = tuple(Move(word[:2], word[2:]) for word in moves.split())
    assert because(Knowledge.of(board, Rules(), set(board.talon)), line, 0.5) == expected


@pytest.mark.parametrize("rules", [Rules(1), Rules(3), Rules(3, passes=3)], ids=repr)
def test_a_reason_names_the_cost_just_when_the_draws_before_the_next_move_recycle(rules):
    recycles = 0
    for turned, draws in product((0, 6, 21, 24), range(1, 10)):
        board = replace(Board.dealt(numbered(1)), turned=turned)
        end = reduce(lambda board, _: board.drawn(rules.draw), range(draws), board)
        knowledge, line = Knowledge.of(board, rules, set(board.talon)), (DRAW,) * draws
        assert ("lower your score by 35." in reason(knowledge, line, 0.5, 35)) == (end.trip > 1)
        assert ("use up a pass." in reason(knowledge, line, 0.5, 35)) == (end.trip > 1 and bool(rules.passes))
        assert "score" not in reason(knowledge, line, 0.5, 0)
        recycles += end.trip > 1
    assert recycles


@pytest.mark.parametrize("rules", [Rules(1), Rules(3)], ids=repr)
def test_a_review_finds_no_fault_with_the_coach(rules):
    for deal in range(1, 1 + GAMES):
        line, _ = autoplay(Board.dealt(numbered(deal)), rules, COACH)
        marks = assess(list(positions(deal, rules, line)), rules, None, lambda: True).marks
        assert {each.mark for each in marks} == {"best"}


def test_a_hint_draws_past_no_ace_in_a_game_that_looks_lost():
    rules, board = Rules(1, passes=1), Board.dealt(numbered(108))
    while board.waste_top != "AS":
        board = board.drawn(1)
    assert any(step != DRAW and step.card == "AS" for step in recommend(Knowledge.of(board, rules)).line)


def test_a_known_win_is_certain_and_a_dead_end_has_no_chance():
    rules = Rules(3)
    ends = {}
    for deal in range(1, 12):
        *_, (knowledge, _, end) = turns(Board.dealt(numbered(deal)), rules, LEVELS[4])
        ends[end.is_won] = knowledge if end.is_won else Knowledge.of(end, rules, set(end.talon))
    assert recommend(ends[True]).chance == 1
    assert recommend(ends[False])[:2] == ((), 0)


def test_a_move_that_keeps_the_win_is_no_mistake_just_because_a_short_search_goes_astray():
    rules = Rules(3)
    found = assess(list(positions(950_028, rules, played(950_028, rules, 3)[0])), rules, None, lambda: True)
    kept = [each for each in found.marks if min(found.percents[each.index : each.index + 2]) > 90]
    assert len(kept) > 3
    assert max(each.loss for each in kept) < 0.2  # One of them was once charged 0.88.


def test_a_beginner_makes_mistakes_in_deals_where_the_engine_makes_none():
    rules, mistakes = Rules(3), {}
    for level in (1, 5):
        lines = {deal: played(deal, rules, level)[0] for deal in (2, 3, 4)}
        found = [assess(list(positions(deal, rules, line)), rules, None, lambda: True) for deal, line in lines.items()]
        mistakes[level] = sum(each.mark == "mistake" for some in found for each in some.marks)
        assert all(
            bool(each.better) == (each.loss > 0) == (each.mark != "best") for some in found for each in some.marks
        )
    assert mistakes[1] > mistakes[5] == 0


@pytest.mark.parametrize("rules", [Rules(1), Rules(3), Rules(1, passes=2), Rules(3, passes=3)], ids=repr)
def test_any_play_can_be_judged_and_advised_on(rules):
    for deal in range(1, 1 + GAMES):
        chance, board, line = random.Random(deal), Board.dealt(numbered(deal)), []
        for _ in range(60):
            steps = [Move(card, pile) for card, piles in legal_moves(board).items() for pile in piles]
            if steps := steps + [DRAW] * 2 * can_draw(board, rules):
                line.append(chance.choice(steps))
                board = board.after(line[-1], rules.draw)
        game = list(positions(deal, rules, line))
        found = assess(game, rules, None, lambda: True)
        assert len(found.percents) == len(game)
        assert all(each.better != line[each.index] for each in found.marks)
        for board, seen, _ in game[::10]:
            advised, odds, _ = recommend(knowledge := Knowledge.of(board, rules, seen))
            assert reason(knowledge, advised, odds).endswith(".")
            assert not advised or judge(board, advised[0], rules)


def test_what_a_review_remembers_changes_no_advice():
    rules, memory = Rules(3), {}
    for board, seen, _ in list(positions(3, rules, played(3, rules, 4)[0]))[20:32]:
        assert recommend(knowledge := Knowledge.of(board, rules, seen), memory) == recommend(knowledge)


def test_a_losing_move_can_be_a_mistake_or_bad_luck_and_is_judged_even_without_time():
    rules, blames = Rules(3), set()
    for deal in range(1, 25):
        line = list(positions(deal, rules, advised_game(deal, 3)[0]))
        lost = first_lost([each.board for each in line], rules, 0.5).losing_index
        found = assess(line, rules, lost, lambda: False)
        assert (found.percents, bool(found.losing_move_was)) == (b"", bool(lost))
        blames.add(found.losing_move_was)
    assert blames == {"mistake", "bad_luck", None}


def test_a_move_costs_accuracy_by_the_share_of_the_chance_that_it_lost():
    def accuracy(percent, mark, loss):
        marks = [*(Marked(index, "best") for index in range(15)), Marked(15, mark, loss)]
        return Assessment(bytes([percent] * 16), marks, None).accuracy

    assert [accuracy(60, "best", 0), accuracy(60, "slip", 0.06), accuracy(60, "mistake", 0.3)] == [1, 0.938, 0.75]
    assert accuracy(30, "mistake", 0.3) == 0.6
    assert Assessment(b"", [], None).accuracy is None


def test_stopping_costs_accuracy_only_if_it_takes_thought_to_find_the_way_on():
    def assessed(deal, line):
        return assess(list(positions(deal, rules, line))[-1:], rules, None, lambda: True)

    rules = Rules(1)
    stuck = [assessed(deal, played(deal, rules, 1)[0]) for deal in range(1, 21)]
    assert {(each.missed_way, each.accuracy) for each in stuck} == {(True, 0), (False, None)}
    assert all(each.missed_way == (each.percents[0] >= 6) for each in stuck if each.percents[0] < 100)
    assert not any(assessed(deal, played(deal, rules, 1)[0][:5]).missed_way for deal in range(1, 21))
    assert not any(assessed(deal, played(deal, rules, 4)[0]).missed_way for deal in range(1, 21))
