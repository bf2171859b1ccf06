"""A tournament: announced, closed and ended."""

from collections.abc import Iterator, Sequence

from sqlalchemy import Boolean, Column, ColumnElement, Connection, Index, Integer, Table, select

from klondike.game.tournament import Ended, Opened, Tournament, TournamentEvent, evolve
from klondike.phrases import phrase
from klondike.store.databases.bulk import Write, locking
from klondike.store.kinds import Kind, Loss, Rows, Summary, by_id, register, stream_of
from klondike.store.tables import Id, Time, deals, required, schema

tournaments = Table(
    "tournaments",
    schema,
    Column("id", Id, primary_key=True),
    Column("organiser", Id),
    *required(version=Integer, public=Boolean, closes_at=Time, is_closed=Boolean, is_over=Boolean),
    Column("starts_at", Time),
    Column("due_at", Time, nullable=False, server_default="0"),
    Column("series", Id),
    Column("number", Integer, nullable=False, server_default="0"),
    Index("tournaments_by_series", "series", "number"),
    Index("tournaments_by_close", "is_over", "public", "closes_at"),
    Index("tournaments_by_organiser", "organiser", "closes_at"),
)
_IS_OPEN = ~tournaments.c.is_closed


class Tournaments(Kind[Tournament]):
    state = Tournament
    prefix = "tournament/"
    event_types = TournamentEvent
    evolve = staticmethod(evolve)
    keys = (tournaments.c.id,)
    unknown = phrase("There is no such tournament.")

    def rows(self, tournament: Tournament) -> Rows:
        names = "id", "public", "closes_at", "due_at", "is_closed", "is_over"
        figures = {name: getattr(tournament, name) for name in names}
        planned = {name: getattr(tournament.announced, name) for name in ("organiser", "starts_at", "series", "number")}
        return {tournaments: [figures | planned | {"version": tournament.last.version}]}

    def news(self, tournament: Tournament) -> Iterator[tuple[str, str]]:
        yield "tournament", tournament.id
        event = tournament.last.event
        if isinstance(event, Ended) or (isinstance(event, Opened) and event.round == 1):
            yield "tournament_phase", tournament.id

    def still_lists(self, player: str) -> ColumnElement[bool]:
        """An organiser's row is kept, because its `barred` flag keeps their tournaments off the public list."""
        return select(tournaments).filter_by(organiser=player).exists()

    def check(self, connection: Connection, some: Sequence[Summary[Tournament]]) -> Iterator[Loss]:
        stored = by_id(connection, select(deals.c.id), (deal for each in some for deal in each.last.announced.deals))
        for tournament in (each.last for each in some):
            for deal in sorted({*tournament.announced.deals} - {*stored}):
                yield Loss(f"The deal {deal} of {stream_of(tournament)} is missing.")


TOURNAMENTS = register(Tournaments())


def locking_open(tournament: str) -> Write:
    """Keeps the tournament from closing until the commit. It is a Conflict if it has closed."""
    return locking(tournaments, [tournament], _IS_OPEN)
