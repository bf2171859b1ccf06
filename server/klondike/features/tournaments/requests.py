"""Organising, playing and following tournaments."""

from typing import Annotated

from msgspec import Meta

from klondike.features.accounts.moderators import Act, Actor
from klondike.features.tournaments import Tournaments
from klondike.features.tournaments.tables import TournamentCsv, TournamentTable
from klondike.features.tournaments.view import TournamentList, TournamentView
from klondike.game.tournament import LONGEST_NAME, MOST_ROUNDS, Plan, Tournament
from klondike.game.view import View
from klondike.names import tidied
from klondike.rules.options import Choices
from klondike.runtime.requests import Count, Cursor, Name, Ok, Reading, Request
from klondike.runtime.visitor import Visitor


class TournamentCreate(Request, tag="tournament_create"):
    name: Name
    deals: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]
    closes_at: int
    rules: Choices | None = None
    minutes: Annotated[float, Meta(ge=0.001, le=180)] = 10
    public: bool = False
    cost = 30

    async def answer(self, tournaments: Tournaments, visitor: Visitor) -> TournamentView:
        name, rules = tidied(self.name, LONGEST_NAME), (self.rules or Choices()).rules()
        plan = Plan(name, rules, self.deals, round(self.minutes * 60_000), self.closes_at, self.public)
        tournament = await tournaments.organising.create(visitor.player, self.key, plan)
        return await tournaments.views.one(visitor.player, tournament)


class InTournament(Request):
    tournament: str


class TournamentOpen(InTournament, tag="tournament_open"):
    cost = 5

    async def answer(self, tournaments: Tournaments, visitor: Visitor) -> TournamentView:
        # Following comes before the read for the reply, so that no change can fall between the two.
        tournaments.feed.open(visitor, (await tournaments.context.find(Tournament, self.tournament)).id)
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
