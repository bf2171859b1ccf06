"""A game to play from Python. It is judged by the same code as a server's."""

import random
from collections.abc import Callable
from operator import index
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import msgspec
from msgspec import UNSET, UnsetType

from klondike.errors import BadRequest
from klondike.game import actions, state
from klondike.game.attempts import Outline
from klondike.game.decide import decide
from klondike.game.events import Dealt
from klondike.game.records import Record
from klondike.game.shapes import misfit
from klondike.game.view import visible
from klondike.library.view import View
from klondike.rules.dead_ends import is_stuck
from klondike.rules.deals import numbered, pack, shuffled
from klondike.rules.options import Choices, DrawCount, Rules, Scoring
from klondike.rules.scoring import score_lost_by_recycling
from klondike.rules.steps import Line, Step

if TYPE_CHECKING:  # The solver and the engine are imported when they are first asked.
    from klondike.library.engine import Engine, Hint
    from klondike.library.review import Review
    from klondike.solver import Solution

MOST_MOVES = 2000  # In `play_out`, so that a player who goes in circles comes to an end.

Player: TypeAlias = Callable[[View], Step | str | None]


class Game:
    """It knows every card, as a dealer does. A player is given only its `view`. Make one with `deal` or `read`."""

    def __init__(self, versions: list[state.Game]) -> None:
        self._versions: list[state.Game] = []
        self._engine: Engine | None = None
        self.view: View
        for version in versions:
            self._add(version)

    @property
    def rules(self) -> Rules:
        return self._now.rules

    @property
    def legal_moves(self) -> tuple[Step, ...]:
        return () if self._now.is_over else self.view.legal_moves

    @property
    def moves(self) -> Line:
        """Those played so far, without any that were undone."""
        return self._now.steps()

    @property
    def score(self) -> int:
        return self._now.score

    @property
    def won(self) -> bool:
        return self._now.status == "won"

    @property
    def stuck(self) -> bool:
        """Whether the game is proved to be at a dead end."""
        return not self.won and is_stuck(self._now.board, self.rules)

    def play(self, *moves: Step | str | None) -> None:
        """Raises IllegalAction, with the reason, at the first that the rules refuse. None, for no move, is skipped."""
        for move in filter(None, moves):
            self._act(self.view.move(move) if isinstance(move, str) else move)

    def undo(self) -> None:
        self._act(actions.Undo())

    def play_out(self, player: Player) -> "Game":
        """Lets a player move until they win, give up by returning None, or have made 2,000 moves."""
        for _ in range(MOST_MOVES):
            if not self.legal_moves or not (move := player(self.view)):
                break
            self.play(move)
        return self

    def hint(self) -> "Hint":
        """The fair engine's move, with its reason and the chance of winning. It sees only the view."""
        from klondike.library.engine import Engine

        self._engine = self._engine or Engine()
        now = self._now
        return self._engine.hint(
            self.view, score_lost_by_recycling(now.board, now.turn.points, now.elapsed_ms, now.rules)
        )

    def solve(self, seconds: float = 10) -> "Solution":
        """Whether the game can be won from here with every card known, and how."""
        from klondike.solver import solve

        return solve(self._now.board, self.rules, seconds)

    def review(self, seconds: float = 10) -> "Review":
        from klondike.library.review import review

        (outline := Outline()).extend(self._versions)
        return review(outline, seconds)

    def write(self, path: str | PathLike[str]) -> None:
        """As a game log, which `read` and `klondike import` take."""
        from klondike.game.transcript import write_transcript

        text = write_transcript(self._now.dealt, [version.last for version in self._versions])
        Path(path).write_text(text, encoding="utf-8")

    def __str__(self) -> str:
        return str(self.view)

    def __repr__(self) -> str:
        return f"<Game: {len(self.moves)} moves, {self.view.cards_home} cards home>"

    def _repr_svg_(self) -> str:
        return self.view._repr_svg_()

    @property
    def _now(self) -> state.Game:
        return self._versions[-1]

    def _act(self, action: actions.Action) -> None:
        """No time passes in a library's game, so the same moves always give the same log."""
        now = self._now
        self._add(state.evolve(now.id, now, Record(now.version + 1, now.last.at, decide(now, action, now.last.at))))

    def _add(self, now: state.Game) -> None:
        before = self.view if self._versions and self._now.attempt == now.attempt else None
        self.view = View.of(visible(now.board), now.rules, now.board.trip, now.score, before)
        self._versions.append(now)


def deal(
    which: int | str | PathLike[str] | random.Random | None = None,
    *,
    draw: DrawCount = 1,
    scoring: Scoring = "standard",
    passes: int | UnsetType | None = UNSET,
) -> Game:
    """Deals by number, from a file, from a seeded `random.Random`, or by default at random."""
    given = msgspec.json.encode({"draw": draw, "scoring": scoring} | ({} if passes is UNSET else {"passes": passes}))
    try:
        rules = msgspec.json.decode(given, type=Choices).rules()
    except msgspec.ValidationError:
        raise BadRequest(misfit(given, Choices)) from None
    if which is None or isinstance(which, random.Random):
        name, cards = "shuffled", shuffled(which or random.SystemRandom())
    elif isinstance(which, str | PathLike):
        from klondike.rules.formats import MAX_DEAL_BYTES, read_deal

        name, cards = "imported", read_deal(_start_of(which, MAX_DEAL_BYTES))
    elif 0 < (number := index(which)) < 10**20:
        name, cards = str(number), numbered(number)
    else:
        raise BadRequest("Deals are numbered from 1, with up to 20 digits.")
    return Game([state.evolve("", None, Record(1, 0, Dealt("", name, pack(cards), rules)))])


def read(path: str | PathLike[str]) -> Game:
    """Replays a game log, such as one downloaded from the page."""
    from klondike.game.transcript import MAX_LOG_BYTES, read_transcript

    # The log is dated to end in the far future, so that none of its times has to be cut short.
    return Game(read_transcript(_start_of(path, MAX_LOG_BYTES), "", "", "imported", now=10**13))


def _start_of(path: str | PathLike[str], most: int) -> bytes:
    """One byte more than is allowed, so that a huge file is refused without being read."""
    with Path(path).open("rb") as file:
        return file.read(most + 1)
