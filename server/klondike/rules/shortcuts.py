"""Steps that the game offers to make for the player: auto-move, finish and safe cards."""

from klondike.rules.board import Board
from klondike.rules.cards import IS_RED, RANK, SUITS, Card
from klondike.rules.moves import can_draw, legal_moves
from klondike.rules.options import Rules
from klondike.rules.steps import DRAW, FOUNDATIONS, Line, Move, Step


def foundation_moves(board: Board) -> list[Move]:
    """The moves to a foundation: from the waste first, then from the columns, left to right."""
    return [Move(card, piles[0]) for card, piles in legal_moves(board).items() if piles[0] in FOUNDATIONS]


def auto_move_line(board: Board) -> Line:
    """Empty when no card can go to a foundation."""
    line = []
    while moves := foundation_moves(board):
        line.append(moves[0])
        board = board.moved(moves[0])
    return tuple(line)


def finish_line(board: Board, rules: Rules) -> Line:
    """Empty unless every column is face up, and auto-moves and draws alone win."""
    if any(board.down):
        return ()
    line: list[Step] = []
    seen = set()
    while not board.is_won:
        if moves := foundation_moves(board):
            line.append(moves[0])
        elif can_draw(board, rules) and (place := (len(board.talon), board.turned)) not in seen:
            seen.add(place)
            line.append(DRAW)
        else:
            return ()
        board = board.after(line[-1], rules.draw)
    return tuple(line)


def can_finish(board: Board, rules: Rules) -> bool:
    if any(board.down):
        return False
    # If every card of the stock is in reach, the lowest card left is always free, so the game can finish.
    return (rules.draw == 1 and rules.passes is None) or bool(finish_line(board, rules))


def is_safe(board: Board, card: Card, rules: Rules) -> bool:
    """Whether sending this card to its foundation can never cost the game (Blake and Gent's rule)."""
    if rules.draw == 3 and card == board.waste_top:
        return False  # Taking it changes which cards the later passes turn up.
    height = {top[1]: RANK[top] for top in board.foundations if top}
    return all(
        height.get(suit, 0) >= RANK[card] - (3 if IS_RED["A" + suit] == IS_RED[card] else 2)
        for suit in SUITS
        if suit != card[1]
    )
