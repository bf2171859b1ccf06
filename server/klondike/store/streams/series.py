"""A tournament that repeats."""

from collections.abc import Sequence

from sqlalchemy import Column, Index, Integer, Table

from klondike.game.series import Scheduled, Series, SeriesEvent, evolve
from klondike.phrases import phrase
from klondike.store.kinds import Kind, Rows, Summary, register
from klondike.store.streams.tournaments import TOURNAMENTS
from klondike.store.tables import Id, Time, required, schema

series = Table(
    "series",
    schema,
    Column("id", Id, primary_key=True),
    *required(version=Integer),
    Column("due_at", Time),  # When the next tournament is to be announced. Null once it has stopped.
    Index("series_by_due", "due_at"),
)


class AllSeries(Kind[Series]):
    state = Series
    prefix = "series/"
    event_types = SeriesEvent
    evolve = staticmethod(evolve)
    keys = (series.c.id,)
    unknown = phrase("There is no such series.")

    def rows(self, state: Series) -> Rows:
        due_at = state.latest.starts_at if state.latest and not state.is_stopped else None
        return {series: [{"id": state.id, "version": state.last.version, "due_at": due_at}]}

    def summary(self, states: Sequence[Series]) -> Summary[Series]:
        events = (each.last.event for each in states)
        return Summary(
            states[-1], {TOURNAMENTS.prefix + each.tournament for each in events if isinstance(each, Scheduled)}
        )


register(AllSeries())
