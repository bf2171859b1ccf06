"""What the engine plays next."""

from functools import reduce
from itertools import islice

from klondike.engine.candidates import Candidate, candidates
from klondike.engine.habits import gathering, hasty, safe_moves
from klondike.engine.knowledge import Knowledge
from klondike.engine.levels import Level
from klondike.engine.prospects import Prospects
from klondike.engine.rounds import Choice, sampled_best
from klondike.engine.samples import Samples
from klondike.engine.style import natural_line
from klondike.rules.board import Board
from klondike.rules.options import Rules
from klondike.rules.shortcuts import finish_line
from klondike.rules.steps import DRAW, Line
from klondike.solver import COMPILED
from klondike.solver.layout import Layout
from klondike.solver.lines import followed
from klondike.solver.plans import shortened
from klondike.solver.search import Search

ENDING_RUNS, ENDING_RUN = 100 if COMPILED else 4, 2000


def next_line(knowledge: Knowledge, level: Level) -> Line:
    """The steps up to the next card that the engine gets to see. The line is empty if it gives up."""
    samples = Samples(knowledge, level)
    if samples.random() < level.haste and ((line := hasty(samples)) or not level.candidates):
        return line
    found = choose(samples).best
    return found.line if found else gathering(samples)


def choose(samples: Samples) -> Choice:
    board, rules, level = samples.board, samples.rules, samples.level
    if len(samples.unseen) <= 1 and (win := _ending(board, rules)):
        return Choice(win, 1)
    if samples.by_network:
        if level.natural and (natural := natural_line(samples)):
            return Choice(natural, 1)
        if samples.stock_is_seen and (choice := Prospects(samples).choice(board)).best:
            return choice
    if not samples.stock_is_seen and not rules.passes and board.turned % rules.draw == 0:
        return Choice(_free_look(board, rules), 1)
    found = list(islice(candidates(board, rules, samples.stock_is_seen, level.positions), level.candidates))
    if level.eager:  # When a game looks lost, all candidates are equal, but a person would not draw past an Ace.
        found.sort(key=_work_left)
    return Choice(sampled_best(found, samples, [0.0] * len(found)), len(found))


def _work_left(candidate: Candidate) -> int:
    board = candidate.after
    return board.face_down + len(board.talon) - board.foundation_cards


def _free_look(board: Board, rules: Rules) -> Candidate:
    """Without a pass limit, turning through the stock loses no chance. Only a safe card goes up before that."""
    step = next(iter(safe_moves(board, rules)), DRAW)
    return Candidate((step,), board.after(step, rules.draw))


def _ending(board: Board, rules: Rules) -> Candidate | None:
    """A win on a board where every card is known: the solver's, unless sending cards up as they come is as short."""
    lines = [line for line in (finish_line(board, rules), _solved(board, rules)) if line]
    if not lines:
        return None
    line = min(lines, key=len)
    return Candidate(line, reduce(lambda board, step: board.after(step, rules.draw), line, board))


def _solved(board: Board, rules: Rules) -> Line:
    layout = Layout.of(board, rules)
    search = Search(layout, 1 << 20)
    for _ in range(ENDING_RUNS):
        search.make_room(ENDING_RUN)
        if (won := search.run(ENDING_RUN)) is not None:
            return followed(shortened(layout, search.plan), board, rules)[0] if won else ()
    return ()
