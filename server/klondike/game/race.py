"""A race: its events, its state, and who may do what in it. The racers' cards are in their own games."""

from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from klondike.errors import Forbidden, IllegalAction
from klondike.game.ranking import rank
from klondike.game.records import Event, Record
from klondike.game.state import Game, Status
from klondike.phrases import translatable
from klondike.rules.options import Rules

MAX_RACERS = 16
COUNTDOWN_MS = 3000
LOBBY_IDLE_MS = 30 * 60_000

Phase: TypeAlias = Literal["lobby", "countdown", "running", "over"]


class Opened(Event, frozen=True):
    host: str
    rules: Rules
    limit_ms: int
    public: bool = False


class Joined(Event, frozen=True):
    player: str


class Left(Event, frozen=True):
    player: str
    away: bool = False  # The player did not ask to leave, but was offline for too long.
    removed: bool = False  # The host removed the player.


class Started(Event, frozen=True):
    deal: str
    starts_at: int
    games: dict[str, str]  # By player.


class Figures(Struct, frozen=True, gc=False):
    status: Status
    foundation_cards: int
    down: int
    moves: int
    elapsed_ms: int

    @classmethod
    def of(cls, game: Game) -> "Figures":
        return cls(game.status, game.board.foundation_cards, game.board.face_down, game.moves, game.elapsed_ms)


class Ended(Event, frozen=True):
    places: tuple[str, ...] = ()  # Players, the winner first. Empty if it never started, or nobody moved.
    figures: dict[str, Figures] | None = None  # Kept by player, since the games can be restarted from now on.


class Rematched(Event, frozen=True):
    race: str


RaceEvent: TypeAlias = Opened | Joined | Left | Started | Ended | Rematched


class Race(Struct, frozen=True, gc=False):
    id: str
    opened: Opened
    last: Record[RaceEvent]
    racers: tuple[str, ...]  # In order of arrival; the first is the host.
    started: Started | None = None
    places: tuple[str, ...] | None = None
    figures: dict[str, Figures] | None = None
    rematch: str | None = None
    dropped: frozenset[str] = frozenset()  # Who lost a seat by being offline, and has not taken another.
    removed: frozenset[str] = frozenset()  # The players whom the host removed. They cannot come back.

    @property
    def host(self) -> str | None:
        return self.racers[0] if self.racers else None

    @property
    def games(self) -> dict[str, str]:
        return self.started.games if self.started else {}

    def place_of(self, racer: str) -> int | None:
        return self.places.index(racer) + 1 if self.places else None

    @property
    def due_at(self) -> int | None:
        """When the race ends if nobody does anything, unless its games are given time back."""
        if self.places is not None:
            return None
        return self.started.starts_at + self.opened.limit_ms if self.started else self.last.at + LOBBY_IDLE_MS

    def phase(self, now: int) -> Phase:
        if self.places is not None:
            return "over"
        return "lobby" if not self.started else "countdown" if now < self.started.starts_at else "running"


def evolve(race_id: str, race: Race | None, record: Record[RaceEvent]) -> Race:
    event = record.event
    if race is None or isinstance(event, Opened):
        if race or not isinstance(event, Opened):
            raise ValueError("a race is opened once, by its first event")
        return Race(race_id, event, record, (event.host,))
    race = replace(race, last=record)
    match event:
        case Joined():
            return replace(race, racers=(*race.racers, event.player), dropped=race.dropped - {event.player})
        case Left():
            racers = tuple(racer for racer in race.racers if racer != event.player)
            dropped = race.dropped | {event.player} if event.away else race.dropped
            removed = race.removed | {event.player} if event.removed else race.removed
            return replace(race, racers=racers, dropped=dropped, removed=removed)
        case Started():
            return replace(race, started=event)
        case Ended():
            return replace(race, places=event.places, figures=event.figures)
        case Rematched():
            return replace(race, rematch=event.race)


def join(race: Race, player: str, was: Iterable[str] = ()) -> Joined:
    """`was` holds the ids of the guests that the player has been."""
    if race.removed & {player, *was}:
        raise Forbidden("The host has removed you from this race.")
    if race.started or race.places is not None:
        raise Forbidden(
            translatable("This race has started without you.")
            if race.started
            else translatable("This race's lobby has closed.")
        )
    if len(race.racers) >= MAX_RACERS:
        raise Forbidden("This race is full: it has {most} racers.", most=MAX_RACERS)
    return Joined(player)


def remove(race: Race, by: str | None, racer: str | None) -> Left | None:
    """`by` and `racer` are seats in the race, or None for a player who has none. Returns None if `racer` has left."""
    if by is None or by != race.host:
        raise Forbidden("Only the host can remove a racer.")
    if racer is None:
        return None
    if race.started or race.places is not None:
        raise IllegalAction("A racer can only be removed from the lobby.")
    if racer == by:
        raise IllegalAction("You cannot remove yourself, but you can leave.")
    return Left(racer, removed=True)


def check_start(race: Race, player: str | None) -> None:
    if player is None or player != race.host:
        raise Forbidden("Only the host can start the race.")
    if race.places is not None and not race.started:
        raise IllegalAction("This race's lobby has closed.")
    if len(race.racers) < 2:
        raise IllegalAction("A race needs at least two racers.")


def places(race: Race, games: Sequence[Game]) -> tuple[str, ...]:
    """The racers in order of place. Those who made no move come last, and a full tie goes by order of arrival."""

    def key(game: Game) -> tuple[int, ...]:
        return not game.moves, *rank(game.high, min(game.last.at, game.ends_at or 0))

    if not any(game.moves for game in games):
        return ()
    ranked = [game.dealt.player for game in sorted(games, key=key)]
    return (*ranked, *(racer for racer in race.games if racer not in ranked))
