"""Tournaments that repeat. A series always has its next tournament announced, so that players can sign up for it."""

from functools import partial

from msgspec.structs import replace

from klondike.features.accounts.moderators import Actor
from klondike.features.tournaments.organising import Organising
from klondike.game.series import Planned, Scheduled, Series, Stopped
from klondike.game.tournament import Tournament
from klondike.runtime.context import Context
from klondike.runtime.ids import derived_id
from klondike.runtime.tasks import with_retries
from klondike.store.queries import tournaments

UNATTENDED = 8  # A series stops by itself after so many tournaments in a row that nobody entered.


class Repeats:
    def __init__(self, context: Context, organising: Organising) -> None:
        self._context, self._store, self._organising = context, context.store, organising

    async def create(self, request: str, planned: Planned) -> Tournament:
        """Returns its first tournament."""
        series_id = derived_id(self._store.secret, "series", planned.organiser, request)

        async def attempt() -> Tournament:
            if resent := await self._store[Tournament].fresh(self._tournament_id(series_id, 1)):
                return resent
            await self._organising.check_plan(planned.organiser, planned.first)
            series = self._context.evolve(Series, series_id, None, planned)
            return await self._schedule(series, planned.organiser, planned.first.starts_at or 0, series)

        return await with_retries(attempt)

    async def stop(self, by: Actor, series_id: str) -> None:
        """It is for whoever may close its next tournament, which is called off if it has not started."""

        async def attempt() -> Tournament:
            series = await self._context.find(Series, series_id)
            latest = await self._organising.own(by.player or "", self._tournament_id(series.id, series.count))
            if not series.is_stopped:
                await self._store.log.append(self._context.after(series, Stopped()))
            return latest

        if not (latest := await with_retries(attempt)).opened:
            await self._organising.close_early(by, latest)

    async def sweep(self) -> None:
        for series_id in await self._store.read(tournaments.series_due, self._context.clock()):
            self._context.tasks.soon(f"repeat/{series_id}", partial(self._repeat, series_id))

    async def _repeat(self, series_id: str) -> None:
        """Dates that passed while the server was down are skipped."""
        series, now = await self._context.find(Series, series_id), self._context.clock()
        if series.is_stopped or not series.latest or now < series.latest.starts_at:
            return
        organiser = await self._context.player_now(series.planned.organiser)
        if not organiser or organiser.barred or organiser.removed or await self._is_unattended(series):
            await self._store.log.append(self._context.after(series, Stopped()))
        else:
            await self._schedule(series, organiser.id, next(series.planned.starts(now)))

    async def _is_unattended(self, series: Series) -> bool:
        before_latest = range(series.count - UNATTENDED, series.count)
        ids = await self._store.read(tournaments.in_series, series.id, before_latest)
        return len(ids) == UNATTENDED and not await self._store.read(tournaments.sizes, ids)

    async def _schedule(self, series: Series, organiser: str, starts_at: int, *uncommitted: Series) -> Tournament:
        tournament_id = self._tournament_id(series.id, series.count + 1)
        after, plan = (
            self._context.after(series, Scheduled(tournament_id, starts_at)),
            series.planned.plan_at(starts_at),
        )
        if series.latest:  # What a moderator has unlisted stays unlisted.
            latest = await self._context.find(Tournament, series.latest.tournament)
            plan = replace(plan, public=latest.public)
        return await self._organising.announce(tournament_id, organiser, plan, *uncommitted, after)

    def _tournament_id(self, series_id: str, number: int) -> str:
        return derived_id(self._store.secret, "series tournament", series_id, str(number))
