"""One player's history with one deal, which alone decides their entries on its leaderboards.

It is a stream of its own, so "began", "was shown" and "finished" have one true order whatever the nodes' clocks say.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from klondike.errors import NotFound
from klondike.game import records
from klondike.game.events import GameEvent, Hinted, Result, result_in
from klondike.game.ranking import ORDERS, Order, rank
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


Fact: TypeAlias = Began | Shown | Finished


class Dated(Struct, frozen=True, gc=False, omit_defaults=True, rename={"fact": "deed"}):
    at: int
    fact: Fact
    struck: bool = False  # A struck result stays in the list, so that no later attempt becomes the first.
    # A guest brought this to an account that had played the deal. It cannot affect the first attempt.
    brought: bool = False


class MergedIn(Event, frozen=True, tag="inherited", rename={"facts": "history"}):
    """What a guest did on this deal before signing in to this account."""

    facts: tuple[Dated, ...]
    by_time: bool = True  # Whether the two histories become one. If not, the account's own first attempt stands.


class MergedOut(records.MergedOut, frozen=True, tag="bequeathed"): ...


class Struck(Event, frozen=True):
    """A moderator took a result off the boards. `facts` replaces the history's, and includes the next best result."""

    game: str
    attempt: int
    facts: tuple[Dated, ...]


DealHistoryEvent: TypeAlias = Fact | MergedIn | MergedOut | Struck


class DealHistory(Struct, frozen=True, gc=False):
    id: str  # "player/deal"
    last: Record[DealHistoryEvent]
    facts: tuple[Dated, ...]

    @property
    def player(self) -> str:
        return self.id.partition("/")[0]

    @property
    def deal(self) -> str:
        return self.id.partition("/")[2]

    @property
    def has_result(self) -> bool:
        return any(isinstance(each.fact, Finished) for each in self.facts)

    @property
    def was_shown(self) -> bool:
        return any(isinstance(each.fact, Shown) for each in _own(self.facts))

    @property
    def first_is_open(self) -> bool:
        """Whether a first attempt, under way or still ahead, can count."""
        return len(_own(self.facts)) <= 1 and not self.was_shown


class Entry(NamedTuple):
    board: BoardName
    order: Order  # The order in which this is the player's best result. A first attempt stands in every order.
    finished: Finished
    ended_at: int
    assisted: bool


def history_id(player: str, deal: str) -> str:
    return f"{player}/{deal}"


def blank(history_id: str) -> DealHistory:
    """A deal history that has no event yet."""
    return DealHistory(history_id, Record(0, 0, MergedOut()), ())


def evolve(history_id: str, history: DealHistory | None, record: Record[DealHistoryEvent]) -> DealHistory:
    facts, event = history.facts if history else (), record.event
    if isinstance(event, MergedOut):
        return DealHistory(history_id, record, ())
    if isinstance(event, Struck):
        return DealHistory(history_id, record, event.facts)
    if isinstance(event, MergedIn):
        return DealHistory(history_id, record, _relevant(_joined(facts, event)))
    return DealHistory(history_id, record, _relevant([*facts, Dated(record.at, event)]))


def merging(guest: DealHistory, account: DealHistory | None) -> MergedIn:
    has_played = account is not None and any(isinstance(each.fact, Began) for each in account.facts)
    return MergedIn(guest.facts, by_time=not has_played)


def _joined(facts: Sequence[Dated], merged: MergedIn) -> list[Dated]:
    if merged.by_time:
        return sorted([*facts, *merged.facts], key=lambda each: each.at)
    # A program's result would take the place of the account's best, and then be hidden.
    fit = (each for each in merged.facts if not (isinstance(each.fact, Finished) and each.fact.result.program))
    return [*facts, *(replace(each, brought=True) for each in fit)]


def _own(facts: Sequence[Dated]) -> list[Dated]:
    return [each for each in facts if not each.brought]


def strike(log: Sequence[Record[DealHistoryEvent]], game: str, attempt: int) -> Struck | None:
    """Needs the whole log, since a state keeps only the best results. Returns None if the result is already struck."""
    facts: list[Dated] = []
    for record in log:
        match record.event:
            case MergedOut():
                facts = []
            case MergedIn():
                facts = _joined(facts, record.event)
            case Struck():
                facts = _marked(facts, record.event.game, record.event.attempt)
            case fact:
                facts.append(Dated(record.at, fact))
    if not any(_is_result(each, game, attempt) for each in facts):
        raise NotFound("That attempt has no result on a leaderboard.")
    marked = _marked(facts, game, attempt)
    return None if marked == facts else Struck(game, attempt, _relevant(marked))


def _is_result(dated: Dated, game: str, attempt: int) -> bool:
    return isinstance(fact := dated.fact, Finished) and (fact.game, fact.attempt) == (game, attempt)


def _marked(facts: list[Dated], game: str, attempt: int) -> list[Dated]:
    return [replace(each, struck=True) if _is_result(each, game, attempt) else each for each in facts]


def _relevant(facts: list[Dated]) -> tuple[Dated, ...]:
    """Only what can bear on a board: the first two facts, the first of each kind, and the best results."""
    bests = [each for order in ORDERS for each in _bests(facts, order)]
    firsts = {(type(each.fact), each.brought): each for each in reversed(facts)}
    kept = [*_own(facts)[:2], *firsts.values(), *bests]
    return tuple(each for each in facts if any(each is other for other in kept))


def _bests(facts: Sequence[Dated], order: Order) -> list[Dated]:
    """The best result for each draw and pass limit."""
    best: dict[tuple[int, int | None], tuple[tuple[int, ...], Dated]] = {}
    for each in facts:
        if isinstance(fact := each.fact, Finished) and not (fact.result.hints or each.struck):
            options, key = (fact.rules.draw, fact.rules.passes), rank(fact.result, each.at, order)
            if options not in best or key < best[options][0]:
                best[options] = key, each
    return [each for _, each in best.values()]


def fact_in(game: Game, event: GameEvent, moves_after: int) -> Fact | None:
    """What an event on this game adds to its player's deal history."""
    if not game.mode.ranked:
        return None
    if isinstance(event, Hinted):
        return Shown("hint")
    if moves_after and not game.moves:
        return Began(game.id, game.attempt)
    result = result_in(event)
    return Finished(game.id, game.attempt, game.rules, result) if result else None


def entries(history: DealHistory) -> list[Entry]:
    found, own = [], _own(history.facts)
    bests = {order: _bests(history.facts, order) for order in ORDERS}
    for place, each in enumerate(history.facts):
        if not isinstance(fact := each.fact, Finished) or fact.result.hints or each.struck:
            continue
        # A first attempt counts only if its beginning and its end are the first two facts of the history.
        if own[1:2] == [each] and own[0].fact == Began(fact.game, fact.attempt):
            found.append(Entry("first", "time", fact, each.at, assisted=False))
        # What a guest was shown counts against the guest's results only.
        before = (
            [other for other in history.facts if other.at <= each.at] if each.brought else _own(history.facts[:place])
        )
        assisted = any(isinstance(other.fact, Shown) for other in before)
        found += [Entry("best", order, fact, each.at, assisted) for order in bests if each in bests[order]]
    return found
