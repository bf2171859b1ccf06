"""One player's tries at puzzles. They are one stream, so that two tabs get one puzzle, and each try is rated once."""

from collections.abc import Container
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from klondike.game.rating import Rating, rated
from klondike.game.records import Event, MergedOut, Record
from klondike.game.state import Game
from klondike.game.themes import Theme
from klondike.rules.options import DrawCount
from klondike.rules.steps import Move

Series: TypeAlias = Literal["practice", "daily", "streak"]

FIRST_RATING = Rating(1200)  # Below the middle, so that a newcomer's first puzzles are short ones.
STREAK_START, STREAK_STEP = 800, 60  # The rating of a streak's first puzzle, and what each one after it adds.


class Started(Event, frozen=True):
    puzzle: str
    game: str
    series: Series
    draw: DrawCount
    themes: tuple[Theme, ...]
    against: Rating  # The puzzle's.
    rated: bool = True


class Ended(Event, frozen=True):
    puzzle: str
    solved: bool
    rating: Rating
    moves: int = 0  # Of cards, without the draws.
    void: bool = False  # The server lost its game or its puzzle.


class Score(Struct, frozen=True, gc=False):
    solved: int = 0
    tried: int = 0

    def __add__(self, other: "Score") -> "Score":
        return Score(self.solved + other.solved, self.tried + other.tried)


class PuzzleTally(Struct, frozen=True, gc=False):
    rating: Rating = FIRST_RATING
    score: Score = Score()
    themes: dict[Theme, Score] = {}
    streak: int = 0  # The one under way.
    streak_rating: int = 0  # That of its last puzzle.
    best_streak: int = 0


class OpenTry(Struct, frozen=True, gc=False):
    started: Started
    at: int


class MergedIn(Event, frozen=True, tag="merged_in"):
    """What a guest brought on signing in to this account."""

    tally: PuzzleTally
    open: tuple[OpenTry, ...] = ()


PuzzlerEvent: TypeAlias = Started | Ended | MergedIn | MergedOut


class Puzzler(Struct, frozen=True, gc=False):
    id: str  # The player's.
    last: Record[PuzzlerEvent]
    tally: PuzzleTally = PuzzleTally()
    open: tuple[OpenTry, ...] = ()
    previous: tuple[OpenTry, PuzzleTally] | None = None  # The try that ended last, and the tally before it.

    def trying(self, puzzle: str) -> OpenTry | None:
        return next((each for each in self.open if each.started.puzzle == puzzle), None)


class Wish(NamedTuple):
    """What a player asks for. None is any."""

    series: Series = "practice"
    draw: DrawCount | None = None
    theme: Theme | None = None
    puzzle: str | None = None

    def is_met_by(self, started: Started) -> bool:
        """A streak has one puzzle open, whatever the draw, or a hard one could be passed over."""
        if self.series != started.series or self.puzzle not in (None, started.puzzle):
            return False
        return self.series != "practice" or (
            self.draw in (None, started.draw) and self.theme in (None, *started.themes)
        )


def evolve(player: str, before: Puzzler | None, record: Record[PuzzlerEvent]) -> Puzzler:
    event = record.event
    now = replace(before, last=record) if before else Puzzler(player, record)
    if isinstance(event, Started):
        return replace(now, open=(*now.open, OpenTry(event, record.at)))
    if isinstance(event, Ended):
        if not (ended := now.trying(event.puzzle)):
            raise ValueError("a try ends that has not started")
        tally = now.tally if event.void else _counted(now.tally, ended.started, event)
        return Puzzler(player, record, tally, tuple(each for each in now.open if each is not ended), (ended, now.tally))
    if isinstance(event, MergedIn):
        return replace(now, tally=_joined(now.tally, event.tally), open=now.open + event.open)
    return Puzzler(player, record)


def ending(puzzler: Puzzler, started: Started, game: Game | None) -> Ended:
    """`game` has ended its first attempt, or is None if it is lost."""
    rating = puzzler.tally.rating
    if not game:
        return Ended(started.puzzle, False, rating, void=True)
    solved = (game.attempt, game.status) == (1, "solved")
    if started.rated:
        rating = rated(rating, started.against, "won" if solved else "lost")
    return Ended(started.puzzle, solved, rating, sum(isinstance(step, Move) for step in game.steps()))


def next_in_streak(tally: PuzzleTally) -> int:
    """The least rating of the streak's next puzzle."""
    return max(STREAK_START + STREAK_STEP * tally.streak, tally.streak_rating + 1)


def merging(guest: Puzzler, account: Puzzler | None, met: Container[str]) -> MergedIn:
    """`met` has the puzzles that the account has ended. An open try touches no rating or streak of its own."""
    brought = [each for each in guest.open if each.started.puzzle not in met]
    if account:
        brought = [_set_aside(each) for each in brought if not account.trying(each.started.puzzle)]
    return MergedIn(guest.tally, tuple(brought))


def _set_aside(brought: OpenTry) -> OpenTry:
    series = "practice" if brought.started.series == "streak" else brought.started.series
    return replace(brought, started=replace(brought.started, series=series, rated=False))


def _counted(tally: PuzzleTally, started: Started, ended: Ended) -> PuzzleTally:
    score = Score(int(ended.solved), 1)
    tally = replace(tally, rating=ended.rating)
    if started.series == "streak":
        streak = (tally.streak + 1) * ended.solved
        tally = replace(tally, streak=streak, streak_rating=started.against.points * ended.solved)
    return _added(
        tally, PuzzleTally(score=score, themes=dict.fromkeys(started.themes, score), best_streak=tally.streak)
    )


def _joined(own: PuzzleTally, other: PuzzleTally) -> PuzzleTally:
    """The other's rating and streak are taken only where there are none yet."""
    return _added(own, other) if own.score.tried else other


def _added(own: PuzzleTally, other: PuzzleTally) -> PuzzleTally:
    themes = own.themes | {theme: own.themes.get(theme, Score()) + score for theme, score in other.themes.items()}
    return replace(
        own, score=own.score + other.score, themes=themes, best_streak=max(own.best_streak, other.best_streak)
    )
