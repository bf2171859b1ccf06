"""Turns a plan into the steps that a player makes, each of them judged by the rules."""

from klondike.rules.board import Board
from klondike.rules.cards import COLUMN_ACCEPTS, Card
from klondike.rules.moves import judge
from klondike.rules.options import Rules
from klondike.rules.steps import COLUMNS, DRAW, Line, Move, Step
from klondike.solver.layout import CARDS, HOME, NUMBER, Plan


def played_out(plan: Plan, board: Board, rules: Rules) -> Line:
    line, end = followed(plan, board, rules)
    if not end.is_won:
        raise AssertionError("The solver's plan does not win.")
    return line


def followed(plan: Plan, board: Board, rules: Rules) -> tuple[Line, Board]:
    """The steps that carry out a plan, and the board that they lead to."""
    line: list[Step] = []

    def play(step: Step) -> None:
        nonlocal board
        line.append(judge(board, step, rules))
        board = board.after(line[-1], rules.draw)

    for index, move in enumerate(plan):
        card = CARDS[move % HOME]
        if card in board.talon:
            for _ in range(2 * len(board.talon) + 1):  # The rest of this pass, and all of the next.
                if card == board.waste_top:
                    break
                play(DRAW)
        if move < HOME:
            play(Move(card, _column_for(card, board, plan[index:])))
            continue
        column = board.column_of(card)
        if column is not None and card != (run := board.up[column])[-1]:
            rider = run[run.index(card) + 1]
            play(Move(rider, _column_for(rider, board, plan[index:])))
        play(Move(card, "f"))
    return tuple(line), board


def _column_for(card: Card, board: Board, plan: Plan) -> str:
    """The column to build the card on. Of two, it is the one whose last card goes home later, which saves a hop."""
    lasts = [run[-1] if run else None for run in board.up]
    accepting = [last for last in lasts if card in COLUMN_ACCEPTS[last]]
    return COLUMNS[lasts.index(max(accepting, key=lambda last: _stay(last, plan)))]


def _stay(card: Card | None, plan: Plan) -> int:
    """How many moves of the plan are made before this card goes home."""
    return plan.index(move) if card and (move := NUMBER[card] + HOME) in plan else len(plan)
