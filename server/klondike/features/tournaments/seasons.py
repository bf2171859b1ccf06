"""A season's table, which adds up its tournaments as each of them adds up its rounds."""

from msgspec import Struct

from klondike.errors import NotFound
from klondike.features.accounts.names import Named
from klondike.features.tournaments.organising import Organising
from klondike.features.tournaments.view import TournamentSummary, Views
from klondike.game.series import Repeat, Series
from klondike.game.tournament import Tournament
from klondike.runtime.context import Context
from klondike.store.queries import tournaments

LINES = 50


class SeasonLine(Struct):
    rank: int
    player: Named
    foundation_cards: int
    elapsed_ms: int
    played: int  # The tournaments in which they sent a card home.


class SeriesView(Struct, tag="series"):
    series: str
    name: str
    repeat: Repeat
    time_zone: str
    stopped: bool
    organising: bool  # Whether this player may stop it.
    next: TournamentSummary | None
    season: int
    seasons: int
    length: int  # How many tournaments make a season.
    tournaments: list[TournamentSummary]  # This season's, so far.
    table: list[SeasonLine]  # The first lines, and then the reader's own if it is further down.
    champion: Named | None  # Once the season is over.


class Seasons:
    def __init__(self, context: Context, organising: Organising, views: Views) -> None:
        self._context, self._store, self._organising, self._views = context, context.store, organising, views

    async def show(self, player: str, series_id: str, season: int | None) -> SeriesView:
        """By default the season of the tournament that started last."""
        series = await self._context.find(Series, series_id)
        assert series.latest
        latest, seasons = await self._context.find(Tournament, series.latest.tournament), series.season_of(series.count)
        season = series.season_of(series.count - (not latest.opened)) if season is None else season
        if not 1 <= season <= seasons:
            raise NotFound("This series has no such season.")
        played, table, champion = await self.season(player, series, season)
        return SeriesView(
            series=series.id,
            name=series.planned.first.name,
            repeat=series.planned.repeat,
            time_zone=series.planned.time_zone,
            stopped=series.is_stopped,
            organising=await self._organising.runs(player, latest),
            next=None if latest.is_closed else (await self._views.summaries([latest.id]))[0],
            season=season,
            seasons=seasons,
            length=series.planned.season,
            tournaments=played,
            table=table,
            champion=champion,
        )

    async def season(
        self, player: str, series: Series, season: int
    ) -> tuple[list[TournamentSummary], list[SeasonLine], Named | None]:
        """Its tournaments, its table and its champion."""
        numbers = series.numbers_in(season)
        played = await self._views.summaries(await self._store.read(tournaments.in_series, series.id, numbers))
        table = [
            SeasonLine(row.rank, Named.in_row(row.id, row), row.cards, int(row.elapsed_ms), row.played)
            for row in await self._store.read(tournaments.season_table, series.id, numbers, LINES, player)
        ]
        is_over = (series.is_stopped or series.count >= numbers[-1]) and all(each.state == "over" for each in played)
        return played, table, table[0].player if is_over and table else None
