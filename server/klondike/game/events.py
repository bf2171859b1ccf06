"""The events of a game. They hold outcomes, so a later fix to the rules rewrites no old game."""

from typing import Literal, TypeAlias

from msgspec import UNSET, Struct, UnsetType

from klondike.game import actions
from klondike.game.actions import Action, CardAction
from klondike.game.records import Event
from klondike.rules.board import Board
from klondike.rules.cards import Cards
from klondike.rules.options import Rules
from klondike.rules.steps import Line

QUICKEST_MS = 100  # A person needs several times as long for a move.

Verdict: TypeAlias = Literal["solved", "failed"]  # It ends the attempt at a puzzle.


class Result(Struct, frozen=True, gc=False):
    """An attempt's high point: its most cards home, with the time, moves and points at which it first had them."""

    foundation_cards: int
    elapsed_ms: int
    moves: int
    score: int
    undos: int
    hints: int
    pauses: int = 0
    hurried: bool = False  # As `pace.is_hurried` judged it when the attempt ended.

    @property
    def won(self) -> bool:
        return self.foundation_cards == 52

    @property
    def program(self) -> bool:
        """Whether no person could have played it."""
        is_long = self.moves >= 30 and self.foundation_cards >= 13
        return is_long and (self.hurried or self.elapsed_ms < QUICKEST_MS * self.moves)


class Advice(Struct, frozen=True, gc=False):
    action: CardAction | None
    verdict: Literal["winnable", "unwinnable", "unknown"]
    undos: int | None = None  # How many undos lead back to the last winnable position.
    reason: str | UnsetType = UNSET  # This and the next two fields are set only in a fair hint.
    chance: float | UnsetType = UNSET
    full_strength: bool | UnsetType = UNSET


class Source(Struct, frozen=True, gc=False):
    """The version of another game at which a position arose."""

    game: str
    version: int
    depth: int  # How many steps lead there from the deal.


class Practice(Struct, frozen=True, gc=False, omit_defaults=True):
    """A start in mid-game: a `board` with its `source`, or else the `steps` that lead there from the deal."""

    steps: Line = ()
    points: int = 0
    board: Board | None = None
    source: Source | None = None
    seen: Cards = ()  # The board's hidden cards that had been face up in the source.

    @property
    def depth(self) -> int:
        return self.source.depth if self.source else len(self.steps)


class Heat(Struct, frozen=True, gc=False):
    """How releases up to 0.1 stored the race that a game was dealt for. It is read as a `Contest`."""

    race: str
    ends_at: int


class Contest(Struct, frozen=True, gc=False, omit_defaults=True):
    """What a timed game is played for. Its clock starts with the deal."""

    kind: Literal["race", "duel", "tournament"]
    id: str | None  # Null only in a view of someone else's tournament game.
    limit_ms: int
    round: int | None = None
    late_ms: int = 0  # How long after a live round's start it was dealt. The table counts that time too.


class Dealt(Event, frozen=True):
    player: str
    deal: str
    cards: str
    rules: Rules
    practice: Practice | None = None
    heat: Heat | None = None
    imported: bool = False
    contest: Contest | None = None
    house: int | None = None  # The level of the house player whose game it is.
    rival: str | None = None  # The other game of a live duel.
    sharer: str | None = None  # The player whose link to race their ghost led to this game.


class Played(Event, frozen=True):
    action: CardAction  # As the player sent it.
    steps: Line
    points: int  # The standard score afterwards.
    result: Result | None = None
    verdict: Verdict | None = None


class Undone(Event, frozen=True):
    verdict: Verdict | None = None


class Redone(Event, frozen=True): ...


class Paused(Event, frozen=True):
    away: bool = False  # The game paused because its player left the table.


class Resumed(Event, frozen=True): ...


class Hinted(Event, frozen=True):
    advice: Advice


class Restarted(Event, frozen=True):
    result: Result | None = None


class Resigned(Event, frozen=True):
    result: Result | None = None


class RaceEnded(Event, frozen=True, tag="race_ended"):
    """The game is a solo one from here on. In older logs this also timed out a game that was still going."""

    result: Result | None = None


class TimedOut(Event, frozen=True, tag="timed_out"):
    result: Result | None = None
    void: bool = False  # The server is to blame, so the game's duel is void.


class Extended(Event, frozen=True):
    """A round or a race's game gets back the time that downtime took from it."""

    ms: int
    until: int  # When that downtime ended.


GameEvent: TypeAlias = (
    Dealt
    | Played
    | Undone
    | Redone
    | Paused
    | Resumed
    | Hinted
    | Restarted
    | Resigned
    | RaceEnded
    | TimedOut
    | Extended
)

_CAUSES: dict[type[GameEvent], Action] = {
    Undone: actions.Undo(),
    Redone: actions.Redo(),
    Paused: actions.Pause(),
    Resumed: actions.Resume(),
    Restarted: actions.Restart(),
    Resigned: actions.Resign(),
}


def action_behind(event: GameEvent) -> Action | None:
    """The action that caused an event, or None if the server made the event."""
    if isinstance(event, Hinted):
        return actions.Hint(fair=event.advice.reason is not UNSET)
    return event.action if isinstance(event, Played) else _CAUSES.get(type(event))


def result_in(event: GameEvent) -> Result | None:
    return event.result if isinstance(event, (Played, Restarted, Resigned, RaceEnded, TimedOut)) else None
