"""What every feature works with."""

import time
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from klondike.errors import NotFound
from klondike.game import deal_history, duellist, entrant, race, state, tournament
from klondike.game.deal_history import DealHistory, DealHistoryEvent
from klondike.game.duellist import Duellist, DuellistEvent
from klondike.game.entrant import Entrant, EntrantEvent
from klondike.game.events import GameEvent
from klondike.game.race import Race, RaceEvent
from klondike.game.records import Record
from klondike.game.state import Game
from klondike.game.tournament import Tournament, TournamentEvent
from klondike.runtime.bus import Bus
from klondike.runtime.clocks import GameClock
from klondike.runtime.ids import could_be_id
from klondike.runtime.limits import Limits
from klondike.runtime.presence import Presence
from klondike.runtime.tasks import Tasks
from klondike.runtime.topics import GameMoved, RaceMoved, TournamentMoved
from klondike.runtime.workers import Workers
from klondike.store import Store
from klondike.store.queries import players
from klondike.store.kinds import State

E = TypeVar("E")


def wall_clock() -> int:
    return time.time_ns() // 1_000_000


class Context:
    def __init__(
        self,
        store: Store,
        limits: Limits,
        clock: Callable[[], int] = wall_clock,
        solver_workers: int = 1,
        public_url: str | None = None,
        invite_only: bool = False,
    ) -> None:
        self.invite_only = invite_only  # Then a stranger is shown nothing, and may only sign in or bring an invitation.
        self.store, self.limits, self.clock, self.public_url = store, limits, clock, public_url
        self.game_clock = GameClock(clock)
        self.tasks = Tasks()
        self.bus = Bus(store.relay)
        self.presence = Presence(self.bus)
        # Two pools, so that a hint never waits behind a review.
        self.quick_solver = Workers(solver_workers, 5, limits.solver_jobs)
        self.slow_solver = Workers(solver_workers, 15, limits.solver_jobs)
        store.on_commit = self.announce

    async def close(self) -> None:
        await self.tasks.stop()
        await self.quick_solver.stop()
        await self.slow_solver.stop()
        await self.store.close()

    def sizes(self) -> dict[str, int]:
        caches = self.store.caches.values()
        return {
            "presence": len(self.presence),
            "cached_streams": sum(map(len, caches)),
            "reading_queue": sum(len(cache.budget) for cache in caches),
            "pending_writes": len(self.store.log),
            "solver_queue": len(self.quick_solver) + len(self.slow_solver),
            "chores": len(self.tasks),
        }

    async def game(self, game_id: str) -> Game:
        """As it stands in the log."""
        if could_be_id(game_id) and (game := await self.store.games.fresh(game_id)):
            return game
        raise NotFound("There is no such game.")

    async def race(self, race_id: str) -> Race:
        if could_be_id(race_id) and (found := await self.store.races.fresh(race_id)):
            return found
        raise NotFound("There is no such race.")

    async def tournament(self, tournament_id: str) -> Tournament:
        if could_be_id(tournament_id) and (found := await self.store.tournaments.fresh(tournament_id)):
            return found
        raise NotFound("There is no such tournament.")

    async def player_now(self, player: str) -> str | None:
        """The account, for a guest who has signed in; and None for a player who has been deleted."""
        profile = (await self.store.read(players.behind, [player])).get(player)
        return profile.id if profile and profile.name is not None else None

    async def wherever_merged(self, player: str, find: Callable[[str], Awaitable[E | None]]) -> E | None:
        """Look under this id, and then under its account's. In that order, a merge cannot slip between the two."""
        found = await find(player)
        if not (account := await self.player_now(player)):
            return None  # What a deleted player has left is about to be erased.
        return found or (await find(account) if account != player else None)

    # Each of these gives the state after one more event, ready to be appended.

    def game_after(self, game: Game, event: GameEvent, request: str | None = None, at: int | None = None) -> Game:
        return state.evolve(game.id, game, self._record(game, event, request, at))

    def history_after(self, history_id: str, before: DealHistory | None, event: DealHistoryEvent) -> DealHistory:
        return deal_history.evolve(history_id, before, self._record(before, event))

    def race_after(self, race_id: str, before: Race | None, event: RaceEvent) -> Race:
        return race.evolve(race_id, before, self._record(before, event))

    def duellist_after(self, player: str, before: Duellist | None, event: DuellistEvent) -> Duellist:
        return duellist.evolve(player, before, self._record(before, event))

    def tournament_after(self, tournament_id: str, before: Tournament | None, event: TournamentEvent) -> Tournament:
        return tournament.evolve(tournament_id, before, self._record(before, event))

    def entrant_after(self, entrant_id: str, before: Entrant | None, event: EntrantEvent) -> Entrant:
        return entrant.evolve(entrant_id, before, self._record(before, event))

    def announce(self, committed: State) -> None:
        if isinstance(committed, Game) and not committed.dealt.house:
            race_id = committed.race if committed.racing else None
            self.bus.publish(GameMoved(committed.id, committed.last.version, race_id, committed.is_over))
        elif isinstance(committed, Race):
            self.bus.publish(RaceMoved(committed.id))
        elif isinstance(committed, (Tournament, Entrant)):
            self.bus.publish(TournamentMoved(committed.tournament if isinstance(committed, Entrant) else committed.id))

    def _record(self, before: Any, event: E, request: str | None = None, at: int | None = None) -> Record[E]:
        now = self.clock() if at is None else at
        if before is None:
            return Record(1, now, event, request)
        return Record(before.last.version + 1, max(now, before.last.at), event, request)
