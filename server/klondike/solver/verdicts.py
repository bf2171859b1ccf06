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

# In states. The clock is read between runs, so even the longest takes only milliseconds.
FIRST_RUN = 500
LONGEST_RUN = 5000 if COMPILED else 2000


class Solution(NamedTuple):
    verdict: Verdict
    line: Line  # Empty unless the position is winnable.
    states: int
    cpu_ms: float


def solve(board: Board, rules: Rules, seconds: float) -> Solution:
    """Search for this much CPU time at most. The verdict is "unknown" if time or memory runs out first."""
    began = thread_time()
    layout = Layout.of(board, rules)
    search = Search(layout)
    verdict, states = _decide(search, layout, began + seconds)
    line = played_out(shortened(layout, search.plan), board, rules) if verdict == "winnable" else ()
    return Solution(verdict, line, states, 1000 * (thread_time() - began))


def _decide(search: Search, layout: Layout, deadline: float) -> tuple[Verdict, int]:
    """Take turns between the search itself and that of the laxest rules not yet known to allow a win."""
    easier = map(Search, layout.easier())
    scout, states, length = None, 0, FIRST_RUN
    while search.make_room(length):
        won = search.run(length)
        if won is not None:
            return "winnable" if won else "unwinnable", states + search.states
        if scout := scout or next(easier, None):
            before = scout.states
            won = scout.run(length) if scout.make_room(length) else True
            states += scout.states - before
            if won is False:
                return "unwinnable", states + search.states
            if won:
                scout = None
        if thread_time() >= deadline:
            break
        length = min(length + length // 16, LONGEST_RUN)
    return "unknown", states + search.states
