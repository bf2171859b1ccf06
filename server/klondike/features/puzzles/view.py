"""What a player is shown of a puzzle, and of how they have done."""

from datetime import date
from itertools import accumulate
from typing import Literal, TypeAlias

from msgspec import Struct

from klondike.errors import NotFound
from klondike.game.puzzle import Cut, Puzzle, Reason, daily_puzzle_id, is_daily
from klondike.game.puzzler import Puzzler, PuzzleTally, Score
from klondike.game.themes import Theme
from klondike.game.view import BoardView, visible
from klondike.rules.cards import Cards
from klondike.rules.options import DrawCount
from klondike.rules.steps import Line, Move
from klondike.runtime.context import Context
from klondike.runtime.ids import could_be_id
from klondike.store.queries import puzzles

PuzzleState: TypeAlias = Literal["open", "solved", "failed"]


class PuzzleRating(Struct):
    before: int
    after: int | None = None


class Debrief(Struct):
    """All that would help to solve it, and how the try went."""

    themes: tuple[Theme, ...]
    reasons: tuple[Reason, ...]
    trap: Move | None
    boards: list[BoardView]  # After each action of the solution.
    rating: int  # The puzzle's, when it was dealt.
    moves: int
    elapsed_ms: int


class PuzzleView(Struct, tag="puzzle"):
    puzzle: str
    draw: DrawCount
    board: BoardView
    stock: Cards
    day: str | None
    game: str
    state: PuzzleState
    rating: PuzzleRating
    streak: int | None
    solution: Line | None = None
    debrief: Debrief | None = None


class PuzzleStats(Struct, tag="puzzle_stats"):
    rating: int
    provisional: bool
    solved: int
    tried: int
    themes: dict[Theme, Score]
    streak: int
    best_streak: int
    daily: PuzzleState | None


class Views:
    def __init__(self, context: Context) -> None:
        self._store = context.store

    async def show(self, player: str, puzzle_id: str) -> PuzzleView:
        """The stream is read before the row, so a try that ends meanwhile is found in one of them."""
        puzzle = await self._store[Puzzle].get(puzzle_id) if could_be_id(puzzle_id) else None
        puzzler = await self._store[Puzzler].fresh(player)
        if puzzle:
            cut, day = puzzle.cut, date.fromisoformat(puzzle_id).isoformat() if is_daily(puzzle_id) else None
            start = puzzle_id, cut.draw, visible(cut.board), cut.board.talon[cut.board.turned :], day
            if puzzler and (trying := puzzler.trying(puzzle_id)):
                streak = puzzler.tally.streak if trying.started.series == "streak" else None
                return PuzzleView(
                    *start, trying.started.game, "open", PuzzleRating(puzzler.tally.rating.points), streak
                )
            if row := await self._store.read(puzzles.try_at, player, puzzle_id):
                figures = row.puzzle_rating, row.moves, row.ended_at - row.started_at
                debrief = Debrief(cut.themes, cut.reasons, cut.trap, _boards(cut), *figures)
                rating = PuzzleRating(row.rating_before, row.rating)
                return PuzzleView(*start, row.game, _state(row.solved), rating, row.streak, cut.solution, debrief)
        raise NotFound("You have not met this puzzle.")

    async def stats(self, player: str, today: date) -> PuzzleStats:
        puzzler = await self._store[Puzzler].fresh(player)
        daily: PuzzleState | None = None
        if puzzler and puzzler.trying(daily_puzzle_id(today)):
            daily = "open"
        elif row := await self._store.read(puzzles.try_at, player, daily_puzzle_id(today)):
            daily = _state(row.solved)
        tally = puzzler.tally if puzzler else PuzzleTally()
        figures = tally.rating.points, tally.rating.provisional, tally.score.solved, tally.score.tried
        return PuzzleStats(*figures, tally.themes, tally.streak, tally.best_streak, daily)


def _state(solved: bool) -> PuzzleState:
    return "solved" if solved else "failed"


def _boards(cut: Cut) -> list[BoardView]:
    boards = accumulate(cut.solution, lambda board, step: board.after(step, cut.draw), initial=cut.board)
    return [*map(visible, boards)][1:]
