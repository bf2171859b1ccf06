"""Telling a program from a person, by the times between the actions of an attempt.

A fast person's draws, Auto-Moves and safe cards can come many at once, as can the moves that a page kept through an
outage. So most of the evidence is in the moves that had to be chosen one by one.
"""

from itertools import pairwise

from klondike.game.state import Game, Turn
from klondike.rules.options import Rules
from klondike.rules.shortcuts import is_safe
from klondike.rules.steps import FOUNDATIONS, Move

REFLEX_MS = 250  # Nobody sees a position and moves a card in less.
CHOICE_MS = 400  # A person's attempt takes at least this long per chosen move. The fastest need 600.
ENOUGH_CHOICES = 10


def is_hurried(game: Game) -> bool:
    """Whether the attempt's final line was played faster than a person can play."""
    turns = [*pairwise(game.line()[1:])]  # The wait before the first action is no part of the pace.
    gaps = [turn.at - before.at for before, turn in turns]
    choices = [turn.at - before.at for before, turn in turns if _was_chosen(before, turn, game.rules)]
    reflexes = sum(gap < REFLEX_MS for gap in choices)
    never_paused = bool(gaps) and max(gaps) < REFLEX_MS
    mostly_reflexes = reflexes >= max(ENOUGH_CHOICES, 0.8 * len(choices))
    too_brief = len(choices) >= ENOUGH_CHOICES and sum(gaps) < CHOICE_MS * len(choices)
    return never_paused or mostly_reflexes or too_brief


def _was_chosen(before: Turn, turn: Turn, rules: Rules) -> bool:
    """Whether it is a single move, and not one that automatic play would have made."""
    step, *more = turn.steps
    if more or not isinstance(step, Move):
        return False
    return step.to not in FOUNDATIONS or not is_safe(before.board, step.card, rules)
