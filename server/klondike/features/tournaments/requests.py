"""Organising, playing and following tournaments."""

import asyncio
from typing import Annotated

from msgspec import Meta

from klondike.errors import BadRequest
from klondike.features.accounts.moderators import Act, Actor
from klondike.features.tournaments import Tournaments
from klondike.features.tournaments.calendars import CalendarFile, calendar_of
from klondike.features.tournaments.seasons import SeriesView
from klondike.features.tournaments.tables import TournamentCsv, TournamentTable
from klondike.features.tournaments.view import TournamentList, TournamentView
from klondike.game.series import DAYS, Planned, Repeat
from klondike.game.tournament import LONGEST_NAME, MOST_ROUNDS, Plan, Tournament, live_length
from klondike.game.view import View
from klondike.names import tidied
from klondike.rules.options import Choices
from klondike.runtime.requests import Count, Cursor, Id, Name, Ok, Reading, Request
from klondike.runtime.settings import checked
from klondike.runtime.visitor import Visitor
from klondike.store.queries import invitations


class TournamentCreate(Request, tag="tournament_create"):
    name: Name
    deals: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]
    closes_at: int | None = None  # A live one needs none.
    rules: Choices | None = None
    minutes: Annotated[float, Meta(ge=0.001, le=180)] = 10
    public: bool = False
    starts_at: int | None = None
    live: bool = False
    repeat: Repeat | None = None
    season: Annotated[int, Meta(ge=2, le=52)] = 10
    time_zone: Id | None = None
    cost = 30

    async def answer(self, tournaments: Tournaments, visitor: Visitor) -> TournamentView:
        plan = self._plan()
        if self.repeat:
            zone = await asyncio.to_thread(
                checked, "time_zone", self.time_zone or tournaments.context.settings["time_zone"]
            )
            tournament = await tournaments.repeats.create(
                self.key, Planned(visitor.player, plan, self.repeat, zone, self.season)
            )
        else:
            tournament = await tournaments.organising.create(visitor.player, self.key, plan)
        return await tournaments.views.one(visitor.player, tournament)

    def _plan(self) -> Plan:
        name, rules, limit_ms = (
            tidied(self.name, LONGEST_NAME),
            (self.rules or Choices()).rules(),
            round(self.minutes * 60_000),
        )
        if self.starts_at is None and (self.live or self.repeat):
            raise BadRequest("A tournament that is live or repeats needs a start time.")
        closes_at = (self.starts_at or 0) + live_length(self.deals, limit_ms) if self.live else self.closes_at
        if closes_at is None:
            raise BadRequest("A tournament needs a closing time, unless it is live.")
        if self.repeat and closes_at - (self.starts_at or 0) > DAYS[self.repeat] * 86_400_000:
            raise BadRequest("A tournament that repeats must close before the next one starts.")
        return Plan(name, rules, self.deals, limit_ms, closes_at, self.public, self.starts_at, self.live)


class InTournament(Request):
    tournament: str


class TournamentOpen(InTournament, tag="tournament_open"):
    cost = 5

    async def answer(self, tournaments: Tournaments, visitor: Visitor) -> TournamentView:
        # Following comes before the read for the reply, so that no change can fall between the two.
        tournaments.feed.open(visitor, (await tournaments.context.find(Tournament, self.tournament)).id)
        return await tournaments.views.one(visitor.player, await tournaments.context.find(Tournament, self.tournament))


class TournamentJoin(InTournament, tag="tournament_join"):
    cost = 5

    async def answer(self, tournaments: Tournaments, visitor: Visitor) -> TournamentView:
        await tournaments.rounds.sign_up(visitor.player, self.tournament)
        return await tournaments.views.one(visitor.player, await tournaments.context.find(Tournament, self.tournament))


class TournamentUnfollow(Request, tag="tournament_unfollow"):
    cost = 1

    async def answer(self, tournaments: Tournaments, visitor: Visitor) -> Ok:
        tournaments.feed.unfollow_all(visitor)
        return Ok()


class TournamentPlay(InTournament, tag="tournament_play"):
    round: Count
    cost = 5

    async def answer(self, tournaments: Tournaments, visitor: Visitor) -> View:
        visitor.check_room(tournaments.context.limits)
        game = await tournaments.rounds.play(visitor.player, self.tournament, self.round)
        return await tournaments.viewers.open(visitor, game)


class TournamentClose(InTournament, tag="tournament_close"):
    async def answer(self, tournaments: Tournaments, visitor: Visitor) -> TournamentView:
        tournament = await tournaments.organising.own(visitor.player, self.tournament)
        closed = await tournaments.organising.close_early(Actor(visitor.player, self.key), tournament)
        return await tournaments.views.one(visitor.player, closed)


class TournamentRemove(Act, tag="tournament_remove"):
    tournament: str
    player: str
    removed: bool = True

    async def answer(self, tournaments: Tournaments, visitor: Visitor) -> TournamentView:
        tournament = await tournaments.organising.own(visitor.player, self.tournament)
        await tournaments.organising.set_removed(self.by(visitor), tournament, self.player, self.removed)
        return await tournaments.views.one(visitor.player, tournament)


class GetTournamentTable(Reading, tag="tournament_table"):
    tournament: str
    programs: bool = True
    after: Cursor | None = None

    async def answer(self, tournaments: Tournaments, visitor: Visitor) -> TournamentTable:
        tournament = await tournaments.context.find(Tournament, self.tournament)
        return await tournaments.tables.page(visitor.player, tournament, self.programs, self.after)


class GetTournamentCsv(Reading, tag="tournament_csv"):
    tournament: str
    cost = 100

    async def answer(self, tournaments: Tournaments, visitor: Visitor) -> TournamentCsv:
        return await tournaments.tables.spreadsheet(await tournaments.organising.own(visitor.player, self.tournament))


class ListTournaments(Reading, tag="list_tournaments"):
    after: Count | None = None

    cost = 15

    async def answer(self, tournaments: Tournaments, visitor: Visitor) -> TournamentList:
        return await tournaments.views.listed(visitor.player, self.after or 0)


class GetCalendar(Reading, tag="tournament_calendar"):
    tournament: str
    cost = 20

    async def answer(self, tournaments: Tournaments, visitor: Visitor) -> CalendarFile:
        context = tournaments.context
        tournament = await context.find(Tournament, self.tournament)
        return await calendar_of(
            context, tournament, context.public_url or await context.store.read(invitations.site_url)
        )


class GetSeries(Reading, tag="series"):
    series: str
    season: Count | None = None
    cost = 15

    async def answer(self, tournaments: Tournaments, visitor: Visitor) -> SeriesView:
        return await tournaments.seasons.show(visitor.player, self.series, self.season)


class StopSeries(Request, tag="series_stop"):
    series: str

    async def answer(self, tournaments: Tournaments, visitor: Visitor) -> SeriesView:
        await tournaments.repeats.stop(Actor(visitor.player, self.key), self.series)
        return await tournaments.seasons.show(visitor.player, self.series, None)
