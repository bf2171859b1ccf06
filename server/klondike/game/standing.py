"""One player's history with one deal, which alone decides their entries on its leaderboards.

It is a stream of its own, so "began", "was shown" and "finished" have one true order whatever the nodes' clocks say.
"""

from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from klondike.game.events import GameEvent, Hinted, Result, result_in
from klondike.game.records import Event, Record
from klondike.game.state import Game
from klondike.rules.options import Rules

BoardName: TypeAlias = Literal["first", "best"]
Showing: TypeAlias = Literal["game", "hint", "review", "practice", "export"]


class Began(Event, frozen=True):
    game: str
    attempt: int


class Shown(Event, frozen=True):
    by: Showing


class Finished(Event, frozen=True):
    game: str
    attempt: int
    rules: Rules
    result: Result


Deed: TypeAlias = Began | Shown | Finished


class Dated(Struct, frozen=True, gc=False):
    at: int
    deed: Deed


class Inherited(Event, frozen=True):
    """What a guest did on this deal before signing in to this account."""

    history: tuple[Dated, ...]


class Bequeathed(Event, frozen=True):
    """The guest's side of `Inherited`: nothing here counts for the guest any more."""


StandingEvent: TypeAlias = Deed | Inherited | Bequeathed


class Standing(Struct, frozen=True, gc=False):
    id: str  # "player/deal"
    last: Record[StandingEvent]
    history: tuple[Dated, ...]

    @property
    def player(self) -> str:
        return self.id.partition("/")[0]

    @property
    def deal(self) -> str:
        return self.id.partition("/")[2]

    def has(self, kind: type[Deed]) -> bool:
        return any(isinstance(each.deed, kind) for each in self.history)

    @property
    def first_is_open(self) -> bool:
        """Whether a first attempt, under way or still ahead, can count."""
        return len(self.history) <= 1 and not self.has(Shown)


class Entry(NamedTuple):
    board: BoardName
    finished: Finished
    ended_at: int
    assisted: bool


def standing_id(player: str, deal: str) -> str:
    return f"{player}/{deal}"


def evolve(standing_id: str, standing: Standing | None, record: Record[StandingEvent]) -> Standing:
    history = standing.history if standing else ()
    if isinstance(record.event, Bequeathed):
        return Standing(standing_id, record, ())
    if isinstance(record.event, Inherited):
        return Standing(standing_id, record, tuple(sorted(history + record.event.history, key=lambda each: each.at)))
    return Standing(standing_id, record, (*history, Dated(record.at, record.event)))


def deed_in(game: Game, event: GameEvent, moves_after: int) -> Deed | None:
    """What an event on this game adds to its player's standing."""
    if not game.counts:
        return None
    if isinstance(event, Hinted):
        return Shown("hint")
    if moves_after and not game.moves:
        return Began(game.id, game.attempt)
    result = result_in(event)
    return Finished(game.id, game.attempt, game.rules, result) if result else None


def rank_key(result: Result, ended_at: int) -> tuple[int, ...]:
    return -result.foundation_cards, result.elapsed_ms, result.moves, ended_at


def entries(standing: Standing) -> list[Entry]:
    found: list[Entry] = []
    best: dict[tuple[int, int | None], Entry] = {}
    shown = False
    for place, each in enumerate(standing.history):
        deed = each.deed
        shown = shown or isinstance(deed, Shown)
        if not isinstance(deed, Finished) or deed.result.hints:
            continue
        # A first attempt stands only if nothing at all came between its beginning and its end, or before.
        if place == 1 and standing.history[0].deed == Began(deed.game, deed.attempt):
            found.append(Entry("first", deed, each.at, assisted=False))
        rival = best.get(options := (deed.rules.draw, deed.rules.passes))
        if not rival or rank_key(deed.result, each.at) < rank_key(rival.finished.result, rival.ended_at):
            best[options] = Entry("best", deed, each.at, assisted=shown)
    return [*found, *best.values()]
