"""Judging a player's try at a position, in a Retry or a lesson. No hidden card is ever turned, so none is needed."""

from typing import Literal, NamedTuple, TypeAlias

from klondike.engine.claims import Claim
from klondike.engine.explanations import explain
from klondike.engine.judging import SLIP, Judge
from klondike.engine.knowledge import Knowledge
from klondike.errors import IllegalAction
from klondike.rules.board import Board
from klondike.rules.moves import judge as judge_step
from klondike.rules.steps import Line, Move, Step

# "going" has lost nothing so far, and has not come to a new card yet.
Outcome: TypeAlias = Literal["going", "good", "worse"]


class Verdict(NamedTuple):
    outcome: Outcome
    loss: float = 0
    cost: tuple[Claim, ...] = ()


def legal_line(knowledge: Knowledge, line: Line) -> Line:
    """The line with its piles spelt out. It is refused if a step is illegal, or follows a new card."""
    board, unseen = knowledge.imagined()
    face_down, steps = board.face_down, list[Step]()
    for step in line:
        if board.face_down < face_down or set(unseen).intersection(board.waste):
            raise IllegalAction("A try ends with the move that would show a new card.")
        steps.append(judge_step(board, step, knowledge.rules))
        board = board.after(steps[-1], knowledge.rules.draw)
    return tuple(steps)


def verdict_on(knowledge: Knowledge, line: Line, better: Line) -> Verdict:
    """For a legal line of at least one step. `better` is the line that the player will be shown as the answer."""
    judge, known = Judge(), list(knowledge.along(line))
    start, end = knowledge.imagined()[0], _after(knowledge, line)
    judged = judge.judge(knowledge, line)
    loss = round(judge.chance(knowledge) - judged.chance, 2)
    # The answer's own positions are never marked down, whatever a second sampling makes of them.
    on_course = any(_alike(end, _after(knowledge, better[:count])) for count in range(1, len(better) + 1))
    if loss >= SLIP and not on_course:
        before = known[len(line) - 1]
        last = judge.judge(before, line[-1:])
        if last.loss:
            return Verdict("worse", loss, explain(before, line[-1:], last.line).cost)
        if len(line) > 1:  # No one step is to blame. A single step is judged as a review would judge it.
            return Verdict("worse", loss, (Claim("unclear"),))
    shows_a_card = len(known) <= len(line) or end.face_down < start.face_down
    # A certain win can be long, so it is enough to keep it for as many moves of cards as the answer has.
    keeps_a_win = judged.chance == 1 and _moves(line) >= _moves(better)
    return Verdict("good" if shows_a_card or keeps_a_win or _alike(end, _after(knowledge, better)) else "going")


def _moves(line: Line) -> int:
    return sum(isinstance(step, Move) for step in line)


def _after(knowledge: Knowledge, line: Line) -> Board:
    board, _ = knowledge.imagined()
    for step in line:
        board = board.after(step, knowledge.rules.draw)
    return board


def _alike(one: Board, other: Board) -> bool:
    """Whichever foundation or empty column was chosen."""
    first, second = ((sorted(zip(b.down, b.up, strict=True)), b.talon, b.turned, b.trip) for b in (one, other))
    return first == second
