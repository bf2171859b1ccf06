"""Which results are marked as a program's."""

import pytest

from klondike.game.decide import pending_result
from klondike.game.events import result_in
from tests.support.boards import dealt, played, shown
from tests.support.lines import winning_line

LINE = winning_line(80)
QUICK, AT_ONCE = 600, 2  # Milliseconds for a move: a very fast person's, and one that was queued or scripted.


def is_marked(game):
    assert game.status == "won"
    return result_in(game.last.event).program


def finished(game, line, after=QUICK):
    """With Finish, as soon as it is offered."""
    for action in line:
        if "finish" in shown(game)["legal"]["actions"]:
            return played(game, "finish", after=after)
        game = played(game, action, after=after)
    raise AssertionError("Finish was never offered")


@pytest.mark.parametrize(("after", "marked"), [(AT_ONCE, True), (110, True), (150, True), (240, True), (QUICK, False)])
def test_a_win_is_marked_by_its_pace(after, marked):
    assert is_marked(played(dealt(80), *LINE, after=after)) == marked


def test_a_fast_person_who_drums_on_the_stock_is_not_marked():
    game = dealt(80)
    for action in LINE:
        game = played(game, action, after=150 if action["do"] == "draw" else QUICK)
    assert not is_marked(game)


def test_a_script_that_waits_before_its_last_move_is_still_marked():
    game = played(played(dealt(80), *LINE[:-1], after=AT_ONCE), LINE[-1], after=240_000)
    assert (game.elapsed_ms > 240_000, is_marked(game)) == (True, True)


def test_a_short_or_poor_attempt_is_never_marked():
    assert not pending_result(played(dealt(80), *LINE[:29], after=0)).program
    assert not pending_result(played(dealt(80), *["draw"] * 60, "auto_move", after=0)).program


def test_a_fast_person_who_uses_finish_is_not_marked():
    game = finished(dealt(80), LINE)
    assert (len(game.turn.steps) > 10, is_marked(game)) == (True, False)


def test_a_fast_person_whose_cards_go_home_by_themselves_is_not_marked():
    game = dealt(80)
    for action in LINE:
        game = played(game, action, after=AT_ONCE if action.get("to", "t")[0] == "f" else QUICK)
    assert not is_marked(game)


def test_a_fast_person_who_uses_auto_move_is_not_marked():
    game = finished(dealt(80), LINE)
    game = played(dealt(80), *LINE[: game.version - 2], after=QUICK)
    while game.status != "won":
        game = played(game, "auto_move" if "auto_move" in shown(game)["legal"]["actions"] else "draw", after=QUICK)
    assert (game.version < game.moves, is_marked(game)) == (True, False)


@pytest.mark.parametrize("start", [0, 20, 40])
def test_moves_that_were_queued_in_an_outage_mark_nobody(start):
    game = played(dealt(80), *LINE[:start], after=QUICK)
    game = played(played(game, LINE[start], after=30 * QUICK), *LINE[start + 1 : start + 30], after=AT_ONCE)
    assert not is_marked(played(game, *LINE[start + 30 :], after=QUICK))


def test_holding_down_undo_and_then_redo_marks_nobody():
    game = played(dealt(80), *LINE[:-1], after=QUICK)
    game = played(game, *["undo"] * (len(LINE) - 1), *["redo"] * (len(LINE) - 1), after=30)
    assert not is_marked(played(game, LINE[-1]))
