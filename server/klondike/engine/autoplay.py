"""The dealer's side of a game that the engine plays: it holds the cards, and tells the engine what has been seen."""

from collections.abc import Iterator

from klondike.engine.choice import next_line
from klondike.engine.knowledge import Knowledge
from klondike.engine.levels import Level
from klondike.rules.board import Board
from klondike.rules.moves import judge
from klondike.rules.options import Rules
from klondike.rules.steps import Line, Step


def turns(board: Board, rules: Rules, level: Level) -> Iterator[tuple[Knowledge, Line, Board]]:
    """For each choice that the engine makes: what it knew, the steps that it played, and the board after them."""
    seen = set(board.waste)
    while not board.is_won and (line := next_line(known := Knowledge.of(board, rules, seen), level)):
        steps: list[Step] = []
        for step in line:
            steps.append(judge(board, step, rules))
            board = board.after(steps[-1], rules.draw)
            seen.update(board.waste)
        yield known, tuple(steps), board


def autoplay(board: Board, rules: Rules, level: Level) -> tuple[Line, Board]:
    """A whole game without undo, and its last position."""
    played = list(turns(board, rules, level))
    return tuple(step for _, line, _ in played for step in line), played[-1][2] if played else board
