"""What is shown of a race. It holds figures, never cards."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct

from klondike.errors import Damaged
from klondike.features.accounts.names import Named
from klondike.game.events import result_in
from klondike.game.race import Phase, Race
from klondike.game.ranking import rank
from klondike.game.state import Game, HighPoint
from klondike.rules.options import Rules
from klondike.runtime.context import Context
from klondike.store import Store
from klondike.store.databases.base import Row
from klondike.store.queries import games, players, races
from klondike.store.queries.players import Profile


class Racer(Struct):
    player: Named
    connected: bool
    status: str = "waiting"
    foundation_cards: int = 0
    down: int = 21
    moves: int = 0
    elapsed_ms: int = 0
    place: int | None = None
    game: str | None = None  # Set once the race is over.
    high: HighPoint = HighPoint()  # Places are decided by this.
    program: bool = False  # A program's result keeps its place, but earns no medal or win.


class RaceView(Struct, tag="race"):
    race: str
    state: Phase
    rules: Rules
    minutes: float
    public: bool
    host: str | None
    starts_in_ms: int | None
    ends_in_ms: int | None
    game: str | None
    joined: bool
    dropped: bool
    removed: bool
    deal: str | None
    rematch: str | None
    racers: list[Racer]


class RacerResult(NamedTuple):
    high: HighPoint = HighPoint()
    program: bool = False


class Snapshot(NamedTuple):
    """A race and its games, read once for all who follow it."""

    race: Race
    profiles: dict[str, Profile]  # By seat.
    games: dict[str, Row]
    results: dict[str, RacerResult]  # By game.

    @property
    def order(self) -> int:
        """A version for the whole snapshot, which rises with every event of the race or of its games."""
        return self.race.last.version + sum(row.version for row in self.games.values())

    @property
    def ends_at(self) -> int | None:
        """The race ends later than planned if its games have been given time back."""
        given = (row.ends_at or 0 for row in self.games.values())
        return self.race.due_at and max([self.race.due_at, *given])

    def seat_of(self, player: str) -> str | None:
        return next((seat for seat in self.race.racers if player in (seat, self._named(seat).id)), None)

    def view(self, player: str, now: int, is_here: Callable[[str], bool]) -> RaceView:
        race, seat = self.race, self.seat_of(player)
        phase, started = race.phase(now), race.started
        racers = [self._racer(each, phase, is_here(each)) for each in race.racers]
        return RaceView(
            race=race.id,
            state=phase,
            rules=race.opened.rules,
            minutes=race.opened.limit_ms / 60_000,
            public=race.opened.public,
            host=racers[0].player.id if racers else None,
            starts_in_ms=started.starts_at - now if started and phase == "countdown" else None,
            ends_in_ms=max(0, self.ends_at - now) if started and self.ends_at else None,
            game=race.games.get(seat) if seat and phase != "countdown" else None,
            joined=seat is not None,
            dropped=player in race.dropped,
            removed=player in race.removed,
            deal=started.deal if started and phase == "over" else None,
            rematch=race.rematch if seat or race.opened.public else None,
            racers=racers,
        )

    def _named(self, seat: str) -> Named:
        profile = self.profiles.get(seat)
        return Named.of(profile) if profile else Named(seat, None, False)

    def _racer(self, seat: str, phase: Phase, here: bool) -> Racer:
        race, player = self.race, self._named(seat)
        if phase == "countdown" or not (row := self.games.get(race.games.get(seat, ""))):
            return Racer(player, here)
        place = race.place_of(seat)
        if place is None and row.status == "won":  # Whoever is still playing can only be slower.
            winners = [self.games[game] for game in race.games.values() if self.games[game].status == "won"]
            place = sorted(winners, key=lambda each: rank(each, each.played_at)).index(row) + 1
        last = (race.figures or {}).get(seat, row)
        figures = last.status, last.foundation_cards, last.down, last.moves, last.elapsed_ms
        result = self.results.get(row.id, RacerResult())
        return Racer(player, here, *figures, place, row.id if phase == "over" else None, *result)


async def read(context: Context, race_id: str) -> Snapshot:
    race, store = await context.find(Race, race_id), context.store
    profiles = await store.read(players.now, race.racers)
    rows = await store.read(games.by_ids, list(race.games.values()))
    return Snapshot(
        race, profiles, rows, await (_final_results if race.places is not None else _live_results)(store, rows)
    )


async def _live_results(store: Store, rows: dict[str, Row]) -> dict[str, RacerResult]:
    """Only a game that has moved on another node costs a query."""
    results = {}
    for row in rows.values():
        game = store[Game].peek(row.id)
        if not game or game.version < row.version:
            with suppress(Damaged):  # That racer comes last.
                game = await store[Game].fresh(row.id)
        if game:
            result = result_in(game.last.event)
            results[row.id] = RacerResult(game.high, bool(result and result.program))
    return results


async def _final_results(store: Store, rows: dict[str, Row]) -> dict[str, RacerResult]:
    """Reads the stored results, because the games may have been restarted after the race."""
    return {
        each.game: RacerResult(HighPoint(each.foundation_cards, each.elapsed_ms, each.moves, each.score), each.program)
        for each in await store.read(races.results_in, list(rows))
    }
