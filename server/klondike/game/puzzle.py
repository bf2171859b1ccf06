"""A puzzle: a position in which a card is to be turned up, and the rating that its tries give it."""

from datetime import date
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from klondike.game.events import GameEvent, Played, Undone
from klondike.game.rating import Rating, rated
from klondike.game.records import Event, Record
from klondike.game.state import Game
from klondike.game.themes import Theme
from klondike.game.ways import has_way
from klondike.rules.board import Board
from klondike.rules.cards import Card
from klondike.rules.options import DrawCount
from klondike.rules.steps import Line, Move

SEED_DEVIATION = 150
RATED_TRIES = 200  # After these its rating stands, so its log stays short and a crowd does not queue to append to it.


class Reason(Struct, frozen=True, gc=False, omit_defaults=True):
    """What a move of a solution is for. `card` is the first later one that could not be played without it.

    That card is built on it (`base`) or follows it home (`follows`). Or the move uncovers it (`frees`), uncovers the
    card `onto` for it (`clears`), empties a column for it (`empties`), or brings it within reach in the stock
    (`shifts`). The last move's reason is `turns`.
    """

    why: Literal["base", "follows", "frees", "clears", "empties", "shifts", "turns"]
    card: Card | None = None
    onto: Card | None = None


class Cut(Event, frozen=True):
    board: Board
    draw: DrawCount
    solution: Line
    reasons: tuple[Reason, ...]  # One for each move of a card.
    themes: tuple[Theme, ...]
    trap: Move | None  # The move with which playing whatever fits goes wrong, if one is to blame.
    seed: int  # Its first rating.
    deal: str | None = None  # That of the player's game which it was cut from. Null for the engine's own.


class Tried(Event, frozen=True):
    solved: bool
    rating: Rating


PuzzleEvent: TypeAlias = Cut | Tried


class Puzzle(Struct, frozen=True, gc=False):
    id: str
    last: Record[PuzzleEvent]
    cut: Cut
    rating: Rating


def evolve(puzzle_id: str, before: Puzzle | None, record: Record[PuzzleEvent]) -> Puzzle:
    event = record.event
    if isinstance(event, Cut) and not before:
        return Puzzle(puzzle_id, record, event, Rating(event.seed, SEED_DEVIATION))
    if isinstance(event, Tried) and before:
        return replace(before, last=record, rating=event.rating)
    raise ValueError("a puzzle is cut once, by its first event")


def daily_puzzle_id(day: date) -> str:
    """No other puzzle's id begins with a digit."""
    return f"{day:%Y%m%d}"


def is_daily(puzzle_id: str) -> bool:
    return puzzle_id.isdigit()


def tried(puzzle: Puzzle, player: Rating, solved: bool) -> Tried | None:
    """None once its rating stands."""
    if puzzle.last.version > RATED_TRIES:
        return None
    return Tried(solved, rated(puzzle.rating, player, "lost" if solved else "won"))


def with_verdict(game: Game, event: GameEvent) -> GameEvent:
    """An event of a puzzle's game, marked if it solves or fails the puzzle."""
    if isinstance(event, Undone):
        return Undone(verdict="failed")
    if not isinstance(event, Played):
        return event
    board = game.board
    for step in event.steps:
        board = board.after(step, game.rules.draw)
    if board.face_down < game.board.face_down:
        return replace(event, verdict="solved")
    return event if has_way(board, game.rules.draw) else replace(event, verdict="failed")
