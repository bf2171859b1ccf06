"""Decides a position within a budget of time."""

from time import thread_time
from typing import Literal, NamedTuple, TypeAlias

from klondike.rules.board import Board
from klondike.rules.options import Rules
from klondike.rules.steps import Line
from klondike.solver.layout import Layout
from klondike.solver.lines import played_out
from klondike.solver.plans import shortened
from klondike.solver.search import COMPILED, Search

Verdict: TypeAlias = Literal["winnable", "unwinnable", "unknown"]

# The lengths of runs, in states. The clock is read only between runs, so even the longest must take just milliseconds.
FIRST_RUN = 500
LONGEST_RUN = 5000 if COMPILED else 2000

# The most positions that a search's table can hold. Each takes 16 bytes.
MAX_SLOTS = 1 << 23


class Solution(NamedTuple):
    verdict: Verdict
    line: Line  # Empty unless the position is winnable.
    states: int
    cpu_ms: float


def solve(board: Board, rules: Rules, seconds: float) -> Solution:
    """Search for this much CPU time at most. The verdict is "unknown" if time or memory runs out first."""
    began = thread_time()
    layout = Layout.of(board, rules)
    search = Search(layout, MAX_SLOTS)
    verdict, states = _decide(search, layout, began + seconds)
    line = played_out(shortened(layout, search.plan), board, rules) if verdict == "winnable" else ()
    return Solution(verdict, line, states, 1000 * (thread_time() - began))


def _decide(search: Search, layout: Layout, deadline: float) -> tuple[Verdict, int]:
    """Take turns between the search and a scout, which tries the laxest rules not yet known to allow a win."""
    scouts = (Search(easier, MAX_SLOTS // 4) for easier in layout.easier())
    scout, scouted, length = None, 0, FIRST_RUN
    while search.make_room(length):
        if (won := search.run(length)) is not None:
            return "winnable" if won else "unwinnable", search.states + scouted
        if scout := scout or next(scouts, None):
            before = scout.states
            is_useless = not scout.make_room(length) or (won := scout.run(length))
            scouted += scout.states - before
            if won is False:
                return "unwinnable", search.states + scouted
            if is_useless:
                scout = None
        if thread_time() >= deadline:
            break
        length = min(length + length // 16, LONGEST_RUN)
    return "unknown", search.states + scouted
