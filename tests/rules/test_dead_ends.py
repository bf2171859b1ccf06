import random
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from klondike.rules.advice import useful_step
from klondike.rules.dead_ends import is_stuck
from klondike.rules.moves import can_draw, legal_moves
from klondike.rules.options import Rules
from klondike.rules.steps import DRAW, Move
from tests.support.boards import drawn
from tests.support.lines import WINNABLE, advised_game


@pytest.mark.parametrize(
    ("board", "rules", "stuck"),
    [
        ("stock: 9C \n <2C> 5H", Rules(), True),
        ("stock: 9C 4S \n <2C> 5H", Rules(), False),
        ("stock: 9C 4S 9D \n <2C> 5H", Rules(3), True),
        ("waste: 4S 9C \n <2C> 5H", Rules(passes=2), False),
        ("waste: 4S 9C \n <2C> 5H", Rules(passes=1), True),
        ("<2C> 8S 7H \n <3C> 8C", Rules(), True),
        ("home: 7S \n <2C> 8S 7H \n <3C> 8C", Rules(), False),
        ("home: 7H \n <2C> 8S \n <3C> 6C", Rules(), False),
        ("home: 7H \n <2C> 8S", Rules(), True),
        ("home: KC KD KH KS", Rules(), False),
    ],
    ids=["dead", "stock", "skipped", "next pass", "no pass", "shuffling", "split", "taken back", "in vain", "won"],
)
def test_stuck(board, rules, stuck):
    assert is_stuck(drawn(board), rules) == stuck


def every_position(start, rules):
    queue, seen = [start], set()
    for board in queue:
        yield board
        steps = [Move(card, pile) for card, piles in legal_moves(board).items() for pile in piles]
        for after in (board.after(step, rules.draw) for step in steps + [DRAW] * can_draw(board, rules)):
            if (key := (after.up, after.turned, after.trip if rules.passes else 0)) not in seen:
                seen.add(key)
                queue.append(after)


@given(st.integers(1, 10**6), st.sampled_from([1, 3]), st.sampled_from([None, 0, 1]))
def test_stuck_agrees_with_a_search_of_every_position(deal, draw, spare_passes):
    _, board = advised_game(deal, draw)
    rules, chance = Rules(draw, passes=None if spare_passes is None else board.trip + spare_passes), random.Random(deal)
    for _ in range(3):
        reached = list(islice(every_position(board, rules), 400))
        progress = any(
            (each.down, each.talon) != (board.down, board.talon) or each.foundation_cards > board.foundation_cards
            for each in reached
        )
        if progress:
            assert not is_stuck(board, rules)
        elif len(reached) < 200 and not board.is_won:
            assert is_stuck(board, rules)
        board = chance.choice(reached[:30])


@given(st.integers(1, 10**6), st.sampled_from([1, 3]))
def test_the_plain_advice_ends_in_a_win_or_where_nothing_helps(deal, draw):
    steps, board = advised_game(deal, draw)
    assert len(steps) < 1000
    assert board.is_won or all(after.talon == board.talon for after in islice(every_position(board, Rules(draw)), 100))


def test_drawing_is_advice_too_but_not_through_a_dead_stock():
    assert useful_step(drawn("stock: 9C 4S \n <2C> 5H"), Rules()) == DRAW
    assert useful_step(drawn("stock: 9C 9S \n <2C> 5H"), Rules()) is None


@pytest.mark.parametrize(("draw", "deal"), [(draw, deal) for draw, deals in WINNABLE.items() for deal in deals])
def test_the_plain_advice_wins_easy_deals(draw, deal):
    assert advised_game(deal, draw)[1].is_won
