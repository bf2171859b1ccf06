"""Finds the move that lost a game."""

from collections.abc import Callable, Sequence
from time import thread_time
from typing import NamedTuple

from klondike.rules.board import Board
from klondike.rules.options import Rules
from klondike.rules.steps import Line
from klondike.solver.verdicts import Verdict, solve

# The share of the budget that one position may take, in each round. The short rounds decide the easy positions, which
# narrows the range before much time goes to a hard one.
SHARES = (1 / 256, 1 / 32, 1 / 6, 1 / 2)


class Autopsy(NamedTuple):
    verdicts: tuple[Verdict, ...]  # One for each board.
    losing_index: int | None  # The first board that is lost, if the one before is proved winnable.
    line: Line  # A win from the board before that one, or from the last board if nothing was lost.


def first_lost(
    boards: Sequence[Board], rules: Rules, seconds: float, report: Callable[[float], object] | None = None
) -> Autopsy:
    """Bisect the positions of one game, since a game that is lost stays lost. `seconds` is CPU time for them all."""
    began = thread_time()
    winnable, lost = -1, len(boards)  # The last board known to be winnable, and the first known to be lost.
    line: Line = ()
    for share in SHARES:
        undecided: list[int] = []
        while (index := _next_to_try(winnable, lost, undecided, len(boards))) is not None:
            left = began + seconds - thread_time()
            if left <= 0:
                break
            solution = solve(boards[index], rules, min(left, seconds * share))
            if solution.verdict == "winnable":
                winnable, line = index, solution.line
            elif solution.verdict == "unwinnable":
                lost = index
            else:
                undecided.append(index)
            if report:
                settled = 1 - (lost - winnable - 1).bit_length() / len(boards).bit_length()
                report(min(1, max(settled, (thread_time() - began) / seconds)))

    verdicts: list[Verdict] = [
        "winnable" if index <= winnable else "unwinnable" if index >= lost else "unknown"
        for index in range(len(boards))
    ]
    is_settled = lost == winnable + 1
    losing_index = lost if is_settled and 0 < lost < len(boards) else None
    return Autopsy(tuple(verdicts), losing_index, line if is_settled else ())


def _next_to_try(winnable: int, lost: int, undecided: list[int], boards: int) -> int | None:
    """Try the last board and the opening first. Then try the middle of the wider gap beside the undecided boards."""
    for end in (boards - 1, 0):
        if winnable < end < lost and end not in undecided:
            return end
    # An undecided end says nothing about the middle: openings are often the hardest to decide.
    between = [index for index in undecided if max(winnable, 0) < index < min(lost, boards - 1)]
    gaps = [range(winnable + 1, min(between, default=lost)), range(max(between, default=winnable) + 1, lost)]
    widest = max(([index for index in gap if index not in undecided] for gap in gaps), key=len)
    return widest[len(widest) // 2] if widest else None
