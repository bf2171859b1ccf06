"""Looking back along a game, without folding all of it for each look."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeAlias

from klondike.errors import NotFound
from klondike.game.events import Dealt, Played, Redone, Restarted, Undone, result_in
from klondike.game.state import Game
from klondike.rules.cards import DECK, Card

Point: TypeAlias = tuple[int, int, int, int]  # Time, moves, foundation cards and face-down cards.

CHECKPOINT_EVERY = 50


@dataclass(slots=True)
class Attempt:
    first: int  # The version at which the attempt opens: the deal or a restart.
    end: Game
    points: list[Point] = field(default_factory=list)  # At the opening, and whenever the cards move.
    has_result: bool = False


class Outline:
    """A summary of a game's past, extended as the game grows. It is small, because its states share their boards."""

    def __init__(self) -> None:
        self.attempts: list[Attempt] = []
        self._checkpoints: list[Game] = []
        self._first_seen: dict[Card, int] = {}  # The version at which each card was first face up.

    @property
    def game(self) -> Game:
        return self.attempts[-1].end

    @property
    def version(self) -> int:
        return self.game.version if self.attempts else 0

    def extend(self, versions: Iterable[Game]) -> None:
        for game in versions:
            event = game.last.event
            if game.version % CHECKPOINT_EVERY == 0:
                self._checkpoints.append(game)
            if len(self._first_seen) < len(DECK) and isinstance(event, (Dealt, Played)):
                hidden = game.board.hidden_cards().difference(game.dealt.practice.seen if game.dealt.practice else ())
                self._first_seen = {card: game.version for card in DECK if card not in hidden} | self._first_seen
            if game.version == 1 or isinstance(event, Restarted):
                self.attempts.append(Attempt(game.version, game, [point_of(game)]))
            elif isinstance(event, (Played, Undone, Redone)):
                self.attempts[-1].points.append(point_of(game))
            self.attempts[-1].end = game
            # This is set last, since another thread may be reading. A restart's result belongs to the attempt before.
            if result_in(event):
                self.attempts[-1 - isinstance(event, Restarted)].has_result = True

    def attempt(self, number: int) -> Attempt:
        if not 1 <= number <= len(self.attempts):
            raise NotFound("The game has no such attempt.")
        return self.attempts[number - 1]

    def seen(self, version: int) -> set[Card]:
        """The cards that had been face up by then, also before an undo, a restart or a practice game's start."""
        return {card for card, first in self._first_seen.items() if first <= version}

    def checkpoint_before(self, version: int) -> Game | None:
        passed = (version - 1) // CHECKPOINT_EVERY
        return self._checkpoints[passed - 1] if passed else None

    def final_lines(self, attempts: Iterable[int]) -> set[int]:
        """The versions that open these attempts, or made a card action in them that was never undone."""
        final = set()
        for attempt in map(self.attempt, attempts):
            final |= {attempt.first, *(turn.version for turn in attempt.end.line()[1:])}
        return final


def point_of(game: Game) -> Point:
    return game.elapsed_ms, game.moves, game.board.foundation_cards, game.board.face_down
