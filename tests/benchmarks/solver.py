"""How many deals the solver decides in a second of CPU time, beside the same search without its pruning rules.

A peer's results can be given as JSON lines of `deal`, `draw`, `verdict` and `peer_ms`; its deals are then the ones
solved. Exits with 1 if a verdict contradicts the peer's, or if a target is missed.
"""

import argparse
import json
import sys
from functools import partial
from pathlib import Path
from statistics import mean, median
from unittest.mock import patch

from klondike.rules.board import Board
from klondike.rules.deals import numbered
from klondike.rules.options import Rules
from klondike.solver import COMPILED, solve
from klondike.solver.search import Search
from tests.solver.cores import interpreted

DECIDED_TARGET = {1: 0.97, 3: 0.95}
LENGTH_TARGET = 160
SAMPLE = 100  # Deals for the slow baselines.


def solved(deals, draw):
    return [solve(Board.dealt(numbered(deal)), Rules(draw), 1) for deal in deals]


def show(name, results, rest=""):
    """Results are pairs of a verdict and milliseconds. Returns the share decided within a second."""
    quick, slow = (mean(verdict != "unknown" and ms <= limit for verdict, ms in results) for limit in (100, 1000))
    cpu = mean(min(ms, 1000) for _, ms in results)
    print(f"  {name:12}{len(results):6} deals  {quick:7.1%} in 100 ms {slow:7.1%} in 1 s  {cpu:6.1f} ms each  {rest}")
    return slow


def show_ours(name, solutions):
    speed = sum(solution.states for solution in solutions) / sum(solution.cpu_ms for solution in solutions) / 1000
    rest = f"median {median(solution.cpu_ms for solution in solutions):.1f} ms, {speed:.2f}M states/s"
    return show(name, [(solution.verdict, solution.cpu_ms) for solution in solutions], rest)


def measure(draw, deals, peer):
    print(f"Draw {draw}")
    solutions = solved(deals, draw)
    decided = show_ours("solver", solutions)
    if peer:
        show("peer", [(row["verdict"], row["peer_ms"]) for row in peer])
    with patch("klondike.solver.verdicts.Search", partial(Search, pruning=False)):
        show_ours("unpruned", solved(deals[:SAMPLE], draw))
    slow = {"Search": interpreted("search").Search, "shortened": interpreted("plans").shortened}
    with patch.multiple("klondike.solver.verdicts", **slow):
        show_ours("interpreted", solved(deals[:SAMPLE], draw))

    length = mean([len(solution.line) for solution in solutions if solution.line] or [0])
    print(f"  A winning line has {length:.0f} moves on average.")
    pairs = zip(peer, solutions, strict=False)
    disputed = [row["deal"] for row, ours in pairs if {row["verdict"], ours.verdict} == {"winnable", "unwinnable"}]
    if peer:
        print(f"  Deals on which the peer disagrees: {disputed or 'none'}")
    return decided >= DECIDED_TARGET[draw] and length <= LENGTH_TARGET and not disputed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", nargs="?", type=Path, help="a file of a peer's results")
    parser.add_argument("--first", type=int, default=1, help="the first deal, if there is no peer")
    parser.add_argument("--deals", type=int, default=500, help="how many deals, if there is no peer")
    options = parser.parse_args()
    rows = [json.loads(line) for line in options.peer.read_text().splitlines() if line] if options.peer else []
    print("The core is", "compiled." if COMPILED else "interpreted.")
    passed = True
    for draw in (1, 3):
        peer = [row for row in rows if row["draw"] == draw]
        deals = [int(row["deal"]) for row in peer] or range(options.first, options.first + options.deals)
        passed &= measure(draw, deals, peer)
    sys.exit(not passed)


if __name__ == "__main__":
    main()
