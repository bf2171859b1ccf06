"""A win proves itself by its line. These tests are about losses: no winnable position may be called lost."""

import os
import random

import pytest

from klondike.rules.board import Board
from klondike.rules.deals import shuffled
from klondike.rules.options import Rules
from klondike.solver import solve
from klondike.solver.layout import Layout
from klondike.solver.search import Search
from tests.solver.cores import outcome
from tests.solver.exhaustive import can_be_won, careless_game, late_position, position, steps_from, wins

SCALE = 20 if os.environ.get("KLONDIKE_SOAK") else 1
SLOTS = 1 << 20

each_option = pytest.mark.parametrize(
    "rules",
    [Rules(draw, passes=passes) for draw in (1, 3) for passes in (None, 1, 3)],
    ids=lambda rules: f"draw {rules.draw}, passes {rules.passes}",
)


@each_option
@pytest.mark.usefixtures("compiled")
def test_verdicts_agree_with_a_plain_search_by_the_rules(rules):
    chance, confirmed = random.Random(f"plain {rules}"), 0
    for _ in range(2500 * SCALE):
        board = late_position(chance, rules)
        solution = solve(board, rules, 0.002)
        if solution.verdict == "winnable":
            assert wins(solution.line, board, rules), board
        elif solution.verdict == "unwinnable" and solution.states < 40:  # Larger losses are beyond the plain search.
            won = can_be_won(board, rules, limit=500)
            assert not won, board
            confirmed += won is False
    assert confirmed >= 30 * SCALE


@each_option
@pytest.mark.usefixtures("compiled")
def test_pruning_and_restarts_change_no_verdict(rules):
    """Without pruning the core is still a hundred times faster than the plain search, and so reaches harder losses."""
    chance, confirmed = random.Random(f"pruning {rules}"), 0
    for _ in range(2000 * SCALE):
        layout = Layout.of(board := late_position(chance, rules), rules)
        if outcome(Search(layout, SLOTS), run=chance.randint(60, 200), states=5000) is False:
            won = outcome(Search(layout, SLOTS, pruning=False), run=30_000, states=30_000)
            assert not won, board
            confirmed += won is False
    assert confirmed >= 100 * SCALE


@each_option
@pytest.mark.usefixtures("compiled")
def test_no_step_leads_out_of_a_lost_position_of_a_whole_game(rules):
    """If a rule wrongly cut a winning line, some step along that line would lead from a loss to a win."""
    chance, confirmed = random.Random(f"whole {rules}"), 0
    for _ in range(20 * SCALE):
        is_lost = False
        for board in careless_game(chance, Board.dealt(shuffled(chance)), rules, 150)[::5]:
            for other in [board.after(step, rules.draw) for step in steps_from(board, rules)] if is_lost else []:
                assert not outcome(Search(Layout.of(other, rules), SLOTS), run=1000, states=2000), other
                confirmed += 1
            won = outcome(Search(Layout.of(board, rules), SLOTS), run=1000, states=2000)
            assert not (is_lost and won), board
            is_lost = is_lost or won is False
    assert confirmed >= 100 * SCALE


# Each of these is winnable, but is lost to a search with the tempting rule that names it.
TRAPS = {
    "never take a card back": (1, "TS TC JD JH | / | KS QH | KH | QS | jc QC | KD | KC | qd JS"),
    "a rider always goes home": (1, "9S JC TH JD | / | KC | kh JH | QC | QS | KD | ts js qh QD | KS"),
    "an anchor is as loose as a rider": (
        3,
        "9S 8C 6D 8H | / | 9D | QH | QS JH TC | th kh QD | 9C | ts jc qc 9h 8D | td js 7d kd ks kc JD",
    ),
    "the twin's suit has no bearing on safety": (
        1,
        "TS TH 7C TD | / | KS | jd KC | KD | QH | JS | jh qd tc qs QC | 8c jc kh 9C",
    ),
    "no card is played just to free its twin": (
        1,
        "9S 7C 7D 9H | / JH | TH 9C | 9D | JS | kh QC | qh JD TS | qs ks 8c kc QD | 8d kd jc tc TD",
    ),
    "a freed twin goes home at once": (
        1,
        "4C 7S 4H 4D | 5D 9H 5H JC KD KS / 9S TH 9D | 8D | QD | KC | kh tc 6d 8H | 5c 9c 7c td QH JS"
        " | 8c 6h 7h qc TS | 8s qs jd jh 7d 6C",
    ),
    "every card taken back is built on at once": (
        1,
        "8S 6D 9C 7H | / | TD | KD | ks JC | qd kh qc 8D | 9h QH JS | 9s 7d 8h jd TS 9D | qs kc th JH TC",
    ),
    "no card is taken back beside a bare twin": (
        1,
        "4C 5D 7S 6H | QH QD KH / TS 7C | KC | qs TC 9D | TH | 9s 8s JH | 7d td 8h 8D | 9h 5c 8c ks jc JS"
        " | 9c qc kd jd 6d 7H 6C",
    ),
    "draw 3 plays no card beside a bare twin": (
        3,
        "9D JS TC 8H | QS JC KS / JD JH | KC | QH | KH | QD | td TH | qc 9H | KD",
    ),
    "draw 3 sends a safe card home from the waste": (
        3,
        "8C 8S 5D 7H | 8H / KS QC 6D QH 7D | JC | TC | 9h ts TD | JS | 8d qd TH 9S | 9c kh 9d QS JD | kc kd JH",
    ),
    "the waste's size does not tell positions apart": (
        3,
        "5S 4H 4D 7C | TS JC 7D TH KS KH JH 8D / | 5D | 9D | 7s 6D | 8c qc js 9H | jd 9c qd qs 8H | 6h kd td 9S"
        " | 8s kc qh tc 7H 6S 5H",
    ),
}


@pytest.mark.parametrize("trap", TRAPS)
def test_a_position_that_an_unsound_rule_loses_is_won(trap, core):
    draw, text = TRAPS[trap]
    board, rules = position(text), Rules(draw)
    assert wins(solve(board, rules, 10).line, board, rules)
