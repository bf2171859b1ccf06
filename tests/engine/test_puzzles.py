"""Puzzles are held against the plain rules: every move that they allow, tried one by one."""

import os
import random
from collections import Counter
from itertools import islice

import pytest

from klondike.engine.puzzles.cutting import disguised, engine_game
from klondike.engine.puzzles.lines import whatever_fits
from klondike.game.ways import has_way, is_small
from klondike.rules.cards import DECK, PREVIOUS_IN_SUIT
from klondike.rules.dead_ends import offered_cards
from klondike.rules.moves import judge, legal_moves
from klondike.rules.options import Rules
from klondike.rules.steps import COLUMNS, Move
from tests.support.puzzles import cut

COUNT = 500 if os.environ.get("KLONDIKE_SOAK") else 12


def one_move_on(board, draw):
    for _ in range(2 * len(board.talon) // draw + 4):
        yield from (board.moved(Move(card, pile)) for card, piles in legal_moves(board).items() for pile in piles)
        board = board.drawn(draw)


def fewest_moves(start, draw, most=400):
    """None if there is no way, and "unknown" past so many positions."""
    queue, seen = [(start, 1)], set()
    for board, moves in queue:
        for after in one_move_on(board, draw):
            if after.down != start.down:
                return moves
            if (key := (frozenset(after.up), frozenset(after.foundations), after.turned * (draw > 1))) not in seen:
                seen.add(key)
                queue.append((after, moves + 1))
        if len(seen) > most:
            return "unknown"
    return None


def moves_of(found):
    """Each move of the solution, with the boards before and after it."""
    board = found.board
    for step in found.solution:
        assert board.down == found.board.down
        before, board = board, board.after(judge(board, step, Rules(found.draw)), found.draw)
        if isinstance(step, Move):
            yield step, before, board
    assert board.face_down == found.board.face_down - 1


def onto(move, before):
    return (before.up[COLUMNS.index(move.to)] or [None])[-1] if move.to in COLUMNS else "home"


def is_bare(card, board):
    return card in board.foundations or any(run[-1:] == (card,) for run in board.up)


@pytest.mark.parametrize("draw", [1, 3])
def test_the_judge_agrees_with_trying_every_move(draw):
    chance, verdicts = random.Random(draw), Counter()
    for _ in range(COUNT):
        for board in islice(reversed(engine_game(draw, chance)), 0, 12, 3):
            if board.face_down and is_small(board, draw, 60) and (moves := fewest_moves(board, draw)) != "unknown":
                assert has_way(board, draw) == bool(moves), board
                verdicts[bool(moves)] += 1
    assert min(verdicts[True], verdicts[False]) >= 2


@pytest.mark.parametrize("draw", [1, 3])
def test_a_solution_is_legal_and_shortest_and_needs_two_moves(draw):
    for found in (cut(draw, number) for number in range(COUNT)):
        moves = len([*moves_of(found)])
        assert moves == len(found.reasons) >= 2
        assert fewest_moves(found.board, draw) in (moves, "unknown")
        assert has_way(found.board, draw)


@pytest.mark.parametrize("draw", [1, 3])
def test_every_reason_and_theme_is_true_of_the_table(draw):
    for found in (cut(draw, number) for number in range(COUNT)):
        moves = [*moves_of(found)]
        for at, ((move, before, after), reason) in enumerate(zip(moves, found.reasons, strict=True)):
            later = [(onto(each, then), then) for each, then, _ in moves[at + 1 :] if each.card == reason.card]
            targets = [target for target, _ in later]
            facts = {
                "turns": after.down != before.down,
                "base": move.card in targets,
                "follows": "home" in targets and PREVIOUS_IN_SUIT.get(reason.card) == move.card,
                "frees": later and not is_bare(reason.card, before) and is_bare(reason.card, after),
                "clears": reason.onto in targets and not is_bare(reason.onto, before) and is_bare(reason.onto, after),
                "empties": None in targets and after.up.count(()) > before.up.count(()),
                "shifts": move.card in before.talon
                and any(reason.card in offered_cards(then, Rules(draw)) for _, then in later),
            }
            assert facts[reason.why], (found, at)
        assert ("back" in found.themes) == any(move.card in before.foundations for move, before, _ in moves)
        assert found.themes == ("order",) or "order" not in found.themes
        assert draw == 3 or "shift" not in found.themes


@pytest.mark.parametrize("draw", [1, 3])
def test_playing_whatever_fits_turns_up_nothing_and_its_trap_does_harm(draw):
    for found in (cut(draw, number) for number in range(COUNT)):
        thoughtless = whatever_fits(found.board, draw)
        assert not any(play.turns_up for play in thoughtless)
        if found.trap:
            (sprung,) = (play for play in thoughtless if play.move == found.trap)
            is_needed = found.trap.card in [onto(move, before) for move, before, _ in moves_of(found)]
            assert (sprung.goes_home and is_needed) or fewest_moves(sprung.after, draw) in (None, "unknown")


def test_a_disguise_keeps_the_puzzle_and_hides_the_deal():
    found, chance = cut(3), random.Random(1)
    boards = [disguised(found.board, chance) for _ in range(5)]
    for board in boards:
        cards = [
            *board.talon,
            *board.cards_on_foundations(),
            *(card for pile in board.down + board.up for card in pile),
        ]
        assert sorted(cards) == sorted(DECK)
        assert fewest_moves(board, 3, 3000) == len(found.reasons)
    hidden_ranks = {frozenset("".join(card[0] for card in down) for down in board.down) for board in boards}
    assert len(hidden_ranks) > 1
