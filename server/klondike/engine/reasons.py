"""Why a step is played, in a sentence that is true of the table and names no unseen card."""

from enum import StrEnum
from itertools import takewhile
from typing import TypeAlias

from klondike.engine.knowledge import Knowledge
from klondike.rules.board import Board
from klondike.rules.cards import COLUMN_ACCEPTS, KINGS, PREVIOUS_IN_SUIT, Card, spoken
from klondike.rules.moves import can_draw, legal_moves
from klondike.rules.options import Rules
from klondike.rules.shortcuts import is_safe
from klondike.rules.steps import COLUMNS, DRAW, Line, Move


class Reason(StrEnum):
    """Every sentence that a hint can give."""

    TURNS_UP = "It turns up a card."
    TURNS_UP_LAST = "It turns up the last hidden card of its column."
    TURNS_UP_DEEPEST = "It turns up a card in the column that hides the most."
    SAFE = "It is safe to send up: the columns can do without it."
    EMPTIES = "It empties a column for the {card}."
    MAKES_PLACE = "It makes a place for the {card}."
    MAKES_PLACE_FOR_STOCK = "It makes a place for the {card}, which the stock will bring."
    LETS_UP = "It lets the {card} follow it up."
    FREES = "It frees the {card} to go up."
    UNCOVERS_PLACE = "It uncovers a place for the {card}."
    UNCOVERS_WASTE = "It uncovers the {card} in the waste."
    SHIFTS_STOCK = "Playing it shifts the stock, which brings the {card} within reach."
    BEFORE_BURIED = "Play it now, before the next draw covers it."
    PREPARES = "It is a step towards turning up the card under the {card}."
    COMES_BACK = "It can go up for now, and come back down if a column needs it."
    BEFORE_TURNING_UP = "It is worth doing before you turn up the card under the {card}."
    PREPARES_DRAW = "It is worth doing before you use up more of the stock."

    FREE_LOOK = "Look through the stock first: it may hold a better move."
    ONLY_DRAW = "Nothing else can be played."
    SEE_MORE = "No move looks better than seeing more of the stock."
    REACHES_FOR_COLUMN = "Keep turning until the {card} shows: it fits a column."
    REACHES_FOR_FOUNDATION = "Keep turning until the {card} shows: it can go up."

    RECYCLE_COSTS_POINTS = "Recycling the stock will lower your score by {points}."
    RECYCLE_COSTS_A_PASS = "Recycling the stock will use up a pass."

    WINS = "It is the next step of a certain win."
    GATHERS = "No way to win was found, but this card still counts towards your result."
    REACHES_TO_GATHER = "No way to win was found, but the {card} can still go up."
    NO_WAY_ON = "No way was found to turn up another card, or to send one up."


Because: TypeAlias = tuple[Reason, Card | None]


def reason(knowledge: Knowledge, line: Line, chance: float, recycle_cost: int = 0) -> str:
    """Why the first step of a line is played. `recycle_cost` is what a recycle would now take off the score.

    If the line recycles the stock before it moves a card, a second sentence says what that costs.
    """
    sentence, card = because(knowledge, line, chance)
    draws = len(list(takewhile(lambda step: step == DRAW, line)))
    recycles = (draws - 1) * knowledge.rules.draw >= len(knowledge.talon) - knowledge.turned
    said = [sentence]
    if recycles and recycle_cost:
        said.append(Reason.RECYCLE_COSTS_POINTS)
    if recycles and knowledge.rules.passes:
        said.append(Reason.RECYCLE_COSTS_A_PASS)
    return " ".join(said).format(card=card and spoken(card), points=recycle_cost)


def because(knowledge: Knowledge, line: Line, chance: float) -> Because:
    """The sentence, and the card that it names."""
    if not line:
        return Reason.NO_WAY_ON, None
    (board, unseen), rules, first = knowledge.imagined(), knowledge.rules, line[0]
    later = [step for step in line[1:] if isinstance(step, Move)]
    later = later[: next((index for index, move in enumerate(later) if move.card in unseen), None)]
    if not isinstance(first, Move):
        return _for_draw(board, rules, later, chance)
    if not chance:
        return Reason.GATHERS, None
    if found := _in_itself(board, rules, first) or _for_later(board, rules, first, later):
        return found
    if chance == 1:
        return Reason.WINS, None
    turning_up = None if line[-1] == DRAW else later[-1].card
    if turning_up and not _can_be_played(board, rules, later):
        return Reason.PREPARES, turning_up
    if first.card == board.waste_top and board.stock_size:
        return Reason.BEFORE_BURIED, None
    if first.to not in COLUMNS and first.card in legal_moves(board.moved(first)):
        return Reason.COMES_BACK, None
    return (Reason.BEFORE_TURNING_UP, turning_up) if turning_up else (Reason.PREPARES_DRAW, None)


def _for_draw(board: Board, rules: Rules, later: list[Move], chance: float) -> Because:
    if later and not chance:
        return Reason.REACHES_TO_GATHER, later[0].card
    if later:
        return Reason.REACHES_FOR_COLUMN if later[0].to in COLUMNS else Reason.REACHES_FOR_FOUNDATION, later[0].card
    if chance == 1:
        return Reason.WINS, None
    if not legal_moves(board):
        return Reason.ONLY_DRAW, None
    return Reason.FREE_LOOK if not rules.passes and board.turned % rules.draw == 0 else Reason.SEE_MORE, None


def _in_itself(board: Board, rules: Rules, move: Move) -> Because | None:
    column = board.column_of(move.card)
    if column is not None and board.up[column][0] == move.card and (hidden := len(board.down[column])):
        if hidden == 1:
            return Reason.TURNS_UP_LAST, None
        return Reason.TURNS_UP_DEEPEST if hidden > sorted(map(len, board.down))[-2] else Reason.TURNS_UP, None
    return (Reason.SAFE, None) if move.to not in COLUMNS and is_safe(board, move.card, rules) else None


def _for_later(board: Board, rules: Rules, move: Move, later: list[Move]) -> Because | None:
    """A reason that names the first of the later moves for which this one opens the way."""
    after, column = board.moved(move), board.column_of(move.card)
    left = None if column is None else after.up[column]
    for card, to in ((each.card, each.to) for each in later):
        if to not in COLUMNS:
            if move.to not in COLUMNS and PREVIOUS_IN_SUIT[card] == move.card:
                return Reason.LETS_UP, card
            if left and left[-1] == card and after.foundation_for(card):
                return Reason.FREES, card
        elif left == () and card in KINGS:
            return Reason.EMPTIES, card
        elif left and card in COLUMN_ACCEPTS[left[-1]] and card != move.card:
            return Reason.UNCOVERS_PLACE, card
        elif column is None and move.to in COLUMNS and card in COLUMN_ACCEPTS[move.card]:
            is_to_come = card in after.talon and card != after.waste_top
            return Reason.MAKES_PLACE_FOR_STOCK if is_to_come else Reason.MAKES_PLACE, card
        if move.card == board.waste_top and card == after.waste_top:
            return Reason.UNCOVERS_WASTE, card
        if card in _within_reach(after, rules) and card not in _within_reach(board, rules):
            return Reason.SHIFTS_STOCK, card
    return None


def _can_be_played(board: Board, rules: Rules, moves: list[Move]) -> bool:
    """Whether the last move is possible, after making each earlier one that is. Draws are free; any column will do."""
    piles: list[str] = []
    for move in moves:
        shown = _within_reach(board, rules).get(move.card, board)
        piles = [pile for pile in legal_moves(shown).get(move.card, ()) if (pile in COLUMNS) == (move.to in COLUMNS)]
        if piles:
            board = shown.moved(Move(move.card, move.to if move.to in piles else piles[0]))
    return bool(piles)


def _within_reach(board: Board, rules: Rules) -> dict[Card | None, Board]:
    """The cards that draws alone bring to the top of the waste, each with the first board that shows it."""
    tops = {board.waste_top: board}
    for _ in range(2 * len(board.talon) + 1):
        if can_draw(board, rules):
            board = board.drawn(rules.draw)
            tops.setdefault(board.waste_top, board)
    return tops
