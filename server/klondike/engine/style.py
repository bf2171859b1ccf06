"""Plays as a good person does: it makes the obvious move at once, unless the network says that waiting is better.

A player who cares only for the win turns through the whole stock before any move, and takes no card from it until
that card turns up another. This style gives up a little of that chance for far fewer moves and recycles.
"""

from klondike.engine.candidates import Candidate, candidates
from klondike.engine.habits import safe_moves
from klondike.engine.prospects import Prospects
from klondike.engine.samples import Samples
from klondike.rules.board import Board
from klondike.rules.moves import legal_moves
from klondike.rules.steps import COLUMNS, DRAW, Line, Move, Step
from klondike.solver.layout import HOME, NUMBER

TURNING_UP = 0.02  # The share of its chance that it gives up to turn up a card at once.
TURNING_UP_EARLY = 0.07  # The same in draw 1 before the stock is seen, where waiting would take up to a whole pass.
TAKING = 0.005  # The share that it gives up to take a card from the waste as it passes.
WAYS_AT_HAND, POSITIONS_AT_HAND = 4, 20


def natural_line(samples: Samples) -> Candidate | None:
    """The steps up to the next new card, or None if there is no way to one. The game must have no pass limit."""
    prospects, board, rules = Prospects(samples), samples.board, samples.rules
    line: list[Step] = []
    planned: Line = ()
    while board.down == samples.board.down and not any(card in samples.unseen for card in board.waste):
        if steps := _obvious(board, samples, prospects, just_drew=line[-1:] == [DRAW]):
            planned = ()
        elif not samples.stock_is_seen:
            steps = (DRAW,)
        elif planned := planned or _best_line(board, prospects):
            steps, planned = planned[:1], planned[1:]
        else:
            return None
        for step in steps:
            line.append(step)
            board = board.after(step, rules.draw)
    return Candidate(tuple(line), board)


def _best_line(board: Board, prospects: Prospects) -> Line:
    best = prospects.choice(board).best
    return best.line if best else ()


def _obvious(board: Board, samples: Samples, prospects: Prospects, just_drew: bool) -> Line:
    """A safe card; or else a way to turn up a card without a draw; or else the card on the waste.

    In draw 3, taking a card shifts the rest of the stock, and the network alone is a poor judge of that. So no card
    of the stock is obvious there, and once the stock has been seen, sampling has its say in every choice.
    """
    if just_drew and board.waste_top not in legal_moves(board):
        return ()  # Nothing has changed since the last look.
    if safe := safe_moves(board, samples.rules):
        return (safe[0],)
    if samples.rules.draw == 1:
        return _turning_up(board, samples, prospects, just_drew) or _taking(board, prospects)
    return () if samples.stock_is_seen else _turning_up(board, samples, prospects, just_drew)


def _turning_up(board: Board, samples: Samples, prospects: Prospects, just_drew: bool) -> Line:
    """A line that follows a draw must begin with the drawn card, which the hint for that draw has named."""
    at_hand = [
        line
        for line, after in candidates(board, samples.rules, False, POSITIONS_AT_HAND)
        if after.down != board.down and (samples.rules.draw == 1 or after.talon == board.talon)
        if not just_drew or board.after(line[0], 1).talon != board.talon
    ]
    chances = {line: _chance_of(line, board, prospects) for line in at_hand[:WAYS_AT_HAND]}
    is_early = samples.rules.draw == 1 and not samples.stock_is_seen
    return _best_within(TURNING_UP_EARLY if is_early else TURNING_UP, chances, board, prospects)


def _taking(board: Board, prospects: Prospects) -> Line:
    if not (top := board.waste_top):
        return ()
    piles = {pile in COLUMNS: pile for pile in legal_moves(board).get(top, ())}  # One foundation and one column.
    moves = [Move(top, pile) for pile in piles.values()]
    chances: dict[Line, float] = {(move,): prospects.before_turning_up(board.moved(move)) for move in moves}
    return _best_within(TAKING, chances, board, prospects)


def _best_within(share: float, chances: dict[Line, float], board: Board, prospects: Prospects) -> Line:
    """The line with the best chance, unless it gives up more than this share of the chance that the board has."""
    best = max(chances, key=chances.__getitem__, default=())
    return best if best and chances[best] > (1 - share) * prospects.before_turning_up(board) else ()


def _chance_of(line: Line, board: Board, prospects: Prospects) -> float:
    """For a line without draws whose last move turns up a card."""
    *preparing, last = (step for step in line if isinstance(step, Move))
    for move in preparing:
        board = board.moved(move)
    return prospects.before_turning_up(board, NUMBER[last.card] + HOME * (last.to not in COLUMNS))
