"""Which steps the rules allow, and why they refuse the others."""

from functools import lru_cache
from typing import TypeAlias

from klondike.errors import IllegalAction
from klondike.phrases import Phrase, phrase
from klondike.rules.board import Board
from klondike.rules.cards import (
    COLUMN_ACCEPTS,
    FOUNDATION_ACCEPTS,
    IS_RED,
    PREVIOUS_IN_SUIT,
    RANK,
    RANK_NAMES,
    Card,
    Cards,
    spoken,
)
from klondike.rules.options import Rules
from klondike.rules.steps import COLUMNS, FOUNDATIONS, Move, Step

Targets: TypeAlias = dict[Card, tuple[str, ...]]

_ONLY_COLUMN = [(pile,) for pile in COLUMNS]  # Shared, so that the garbage collector has less to visit.


def legal_moves(board: Board) -> Targets:
    """Each card that can move, with the piles that accept it: the waste first, foundations before columns."""
    wanted, moves = openings(board.up, board.foundations)
    top = board.waste_top
    return {top: wanted[top], **moves} if top in wanted else moves


@lru_cache(maxsize=8192)  # Most actions only turn the stock, which changes none of this.
def openings(up: tuple[Cards, ...], foundations: tuple[Card | None, ...]) -> tuple[Targets, Targets]:
    """Where any loose card would be accepted, and where the cards of the columns and foundations are."""
    wanted = dict(_homes(foundations))
    for pile, run in zip(_ONLY_COLUMN, up, strict=True):
        for card in COLUMN_ACCEPTS[run[-1] if run else None]:
            wanted[card] = wanted[card] + pile if card in wanted else pile

    moves = {run[-1]: wanted[run[-1]] for run in up if run and run[-1] in wanted}
    for card in [covered for run in up for covered in run[:-1]] + [*filter(None, foundations)]:
        if card in wanted and (columns := tuple(pile for pile in wanted[card] if pile in COLUMNS)):
            moves[card] = columns
    return wanted, moves


@lru_cache(maxsize=1024)
def _homes(foundations: tuple[Card | None, ...]) -> Targets:
    homes: Targets = {}
    for pile, top in zip(FOUNDATIONS, foundations, strict=True):
        for card in FOUNDATION_ACCEPTS[top]:
            homes[card] = (*homes.get(card, ()), pile)
    return homes


def can_draw(board: Board, rules: Rules) -> bool:
    return board.turned < len(board.talon) or (board.turned > 0 and board.trip != rules.passes)


def judge(board: Board, step: Step, rules: Rules) -> Step:
    """Return the step with its pile spelt out, or raise the reason why it is not allowed."""
    if not isinstance(step, Move):
        if can_draw(board, rules):
            return step
        if board.talon:
            raise IllegalAction("There is no pass left through the stock.")
        raise IllegalAction("The stock is used up.")
    for pile in legal_moves(board).get(step.card, ()):
        if pile.startswith(step.to):
            return step if pile == step.to else Move(step.card, pile)
    raise IllegalAction(_objection(board, step))


def _objection(board: Board, move: Move) -> Phrase:
    card, name = move.card, spoken(move.card)
    column = board.column_of(card)
    if column is None and card != board.waste_top and card not in board.foundations:
        # Every card out of reach gets the same answer, so that a refusal never tells where a hidden card lies.
        return phrase("The {card} is not free to move.", card=name)
    if move.to in COLUMNS:
        if column == COLUMNS.index(move.to):
            return phrase("The {card} is already there.", card=name)
        if not board.up[COLUMNS.index(move.to)]:
            return phrase("Only a King can start an empty column.")
        if RANK[card] == 13:
            return phrase("A King can only go to an empty column.")
        rank = phrase(RANK_NAMES[RANK[card] + 1])
        if IS_RED[card]:
            return phrase("The {card} needs a black {rank}.", card=name, rank=rank)
        return phrase("The {card} needs a red {rank}.", card=name, rank=rank)
    if card in board.foundations:
        return phrase("The {card} is already on a foundation.", card=name)
    if column is not None and card != board.up[column][-1]:
        return phrase("Cards go to a foundation one at a time.")
    previous = PREVIOUS_IN_SUIT[card]
    return (
        phrase("The {card} goes on the {other}.", card=name, other=spoken(previous))
        if previous
        else phrase("An Ace needs an empty foundation.")
    )
