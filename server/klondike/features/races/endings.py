"""Ending a race or a racer's part in it, even beside a damaged log."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

from klondike.errors import Damaged, IllegalAction
from klondike.features.play import Play
from klondike.game import actions, race
from klondike.game.decide import decide
from klondike.game.events import RaceEnded
from klondike.game.race import Race
from klondike.game.state import Game
from klondike.runtime.context import Context
from klondike.runtime.tasks import with_retries
from klondike.store import damage
from klondike.store.databases.base import Row
from klondike.store.queries import games, races
from klondike.store.streams.games import GAMES
from klondike.store.streams.races import RACES


class Endings:
    def __init__(self, context: Context, play: Play) -> None:
        self._context, self._store = context, context.store
        self._games, self._timed_games = play.games, play.timed_games

    async def sweep(self) -> None:
        """Every node sweeps, so a race ends even if the nodes that knew of it are gone."""
        for race_id in await self._store.read(races.due, self._context.clock()):
            self.settle_soon(race_id)

    def settle_soon(self, race_id: str) -> None:
        self._context.tasks.soon(f"settle/{race_id}", partial(with_retries, partial(self._settle, race_id)))

    async def _settle(self, race_id: str) -> None:
        """A race is over once none of its games is under way. They run out of time as any timed game does."""
        if not (found := await self.whole_race(race_id)):
            await self._abandon(race_id)
        elif found.due_at is None or (not found.started and self._context.clock() < found.due_at):
            return
        elif (played := await self._ended_games([*found.games.values()])) is not None:
            ended = race.Ended(
                race.places(found, played), {game.dealt.player: race.Figures.of(game) for game in played}
            )
            await self._store.log.append(self._context.after(found, ended), *self._released(played))

    async def _abandon(self, race_id: str) -> None:
        """A race whose log is damaged has no places. When it is due, its games end as in any other."""
        if race_id in await self._store.read(races.due, self._context.clock()):
            played = await self._ended_games(await self._store.read(races.games_in, race_id))
            if played is not None:
                await self._store.log.append(*self._released(played), also=[races.abandoning(race_id)])

    async def _ended_games(self, ids: Sequence[str]) -> list[Game] | None:
        """Returns None while any game is under way. Damaged games are left out, so their racers come last."""
        rows = await self._store.read(games.by_ids, ids)
        if await self._timed_games.enforce([row.id for row in rows.values() if row.status == "playing"]):
            return None
        return await self._whole_games(ids, rows)

    def _released(self, played: list[Game]) -> list[Game]:
        return [self._context.after(game, RaceEnded()) for game in played if game.racing]

    async def whole_race(self, race_id: str) -> Race | None:
        """Returns None if the race's log is damaged or missing. The id must come from a row or a game, not a player."""
        with suppress(Damaged):
            if found := await self._store[Race].fresh(race_id):
                return found
            damage.report(Damaged("The log of {stream} is missing.", stream=RACES.prefix + race_id))
        return None

    async def _whole_games(self, ids: Iterable[str], rows: dict[str, Row]) -> list[Game]:
        """Reads the games that have both a sound log and a row, and so can take another event."""
        whole = []
        for game_id in ids:
            with suppress(Damaged):
                game = await self._store[Game].fresh(game_id)
                if game and game_id in rows:
                    whole.append(game)
                else:
                    damage.report(Damaged("The log or the row of {stream} is missing.", stream=GAMES.prefix + game_id))
        return whole

    async def resign(self, player: str, game_id: str) -> None:
        for game in await self._whole_games([game_id], await self._store.read(games.by_ids, [game_id])):
            now = max(self._context.clock(), game.last.at)
            with suppress(IllegalAction):  # The game has ended already.
                after = self._context.after(game, decide(game, actions.Resign(), now), at=now)
                await self._games.commit(player, game, after)
