"""What a solver process does. It reads pickled jobs from the server that started it, and writes back its answers."""

import os
import pickle
import random
import signal
import sys
import time
from collections.abc import Sequence
from contextlib import suppress

from klondike.engine.advice import Recommendation, recommend
from klondike.engine.assessment import Assessment, Position, assess
from klondike.engine.exercises import verdict_on as verdict_on
from klondike.engine.grades import Grade, grade_of
from klondike.engine.house import house_game as house_game
from klondike.engine.house import house_results as house_results
from klondike.engine.knowledge import Knowledge
from klondike.engine.puzzles.cutting import cut_from, engine_game
from klondike.game.puzzle import Cut
from klondike.rules.board import Board
from klondike.rules.cards import Cards
from klondike.rules.deals import shuffled
from klondike.rules.options import DrawCount, Rules
from klondike.solver import Autopsy, Solution, first_lost, solve

SECONDS_PER_SHUFFLE = 0.05  # A shuffle that takes longer to solve is dropped, because trying another is cheaper.
SOLVERS_SHARE = 0.8  # The solver gets this share of a review's time.
LONGEST_JUDGEMENT = 0.3  # The most seconds that the engine takes to judge one move.


def solution(board: Board, rules: Rules, seconds: float) -> Solution:
    return solve(board, rules, seconds)


def losing_move(boards: Sequence[Board], rules: Rules, seconds: float) -> Autopsy:
    return first_lost(boards, rules, seconds)


def fair_hint(knowledge: Knowledge) -> Recommendation:
    return recommend(knowledge)


def review(line: Sequence[Position], rules: Rules, seconds: float) -> tuple[Autopsy, Assessment]:
    """The solver may take most of the time. The engine gets as far as it can in the rest."""
    deadline = time.process_time() + seconds
    found = first_lost([position.board for position in line], rules, SOLVERS_SHARE * seconds)
    return found, assessment(line, rules, found.losing_index, deadline - time.process_time())


def assessment(line: Sequence[Position], rules: Rules, losing_index: int | None, seconds: float) -> Assessment:
    deadline = time.process_time() + seconds - LONGEST_JUDGEMENT
    return assess(line, rules, losing_index, lambda: time.process_time() < deadline)


def winnable_deal(rules: Rules, seconds: float) -> Cards | None:
    deadline = time.process_time() + seconds
    while time.process_time() < deadline:
        cards = shuffled(random.SystemRandom())
        if solve(Board.dealt(cards), rules, SECONDS_PER_SHUFFLE).verdict == "winnable":
            return cards
    return None


def graded_deal(rules: Rules, seconds: float) -> tuple[Cards, Grade] | None:
    cards = winnable_deal(rules, seconds)
    return (cards, grade_of(Board.dealt(cards), rules)) if cards else None


def engine_puzzles(draw: DrawCount, seconds: float) -> list[Cut]:
    """From as many of the engine's own games as can be begun in this time."""
    deadline, chance, found = time.process_time() + seconds, random.Random(), []
    while time.process_time() < deadline:
        found.append(cut_from(engine_game(draw, chance), draw, chance))
    return [*filter(None, found)]


def puzzle_from(game: Sequence[Board], draw: DrawCount) -> Cut | None:
    return cut_from(game, draw, random.Random())


HINTS = fair_hint, solution, losing_move  # A player is waiting at the table for these, so they go before other jobs.


def _send(value: object) -> None:
    message = pickle.dumps(value)
    sys.stdout.buffer.write(len(message).to_bytes(4) + message)
    sys.stdout.buffer.flush()


def _work(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in a terminal is meant for the server.
    os.nice(niceness)
    known = (solution, losing_move, fair_hint, review, house_game, house_results, winnable_deal, graded_deal)
    jobs = {job.__name__: job for job in (*known, assessment, verdict_on, engine_puzzles, puzzle_from)}
    with suppress(EOFError, BrokenPipeError):
        while True:
            name, arguments = pickle.load(sys.stdin.buffer)
            _send(jobs[name](*arguments))
    os._exit(0)  # A normal exit would flush to a pipe that may be closed.


if __name__ == "__main__":
    _work(int(sys.argv[1]))
