"""Whom one player follows and blocks."""

from itertools import islice

from sqlalchemy import Boolean, Column, Connection, Index, Integer, PrimaryKeyConstraint, Table, Text

from klondike.game.circle import MOST_TIES, Circle, CircleEvent, Tie, Tied, evolve
from klondike.store.kinds import Kind, Merge, Rows, register
from klondike.store.tables import Id, required, schema

circles = Table("circles", schema, Column("player", Id, primary_key=True), *required(version=Integer, hidden=Boolean))

# `other` is the id that was followed or blocked, which may since have signed in or been deleted.
ties = Table(
    "ties",
    schema,
    *required(player=Id, other=Id, tie=Text),
    PrimaryKeyConstraint("player", "other"),
    Index("ties_by_other", "other"),
)


class Circles(Kind[Circle]):
    state = Circle
    prefix = "circle/"
    event_types = CircleEvent
    evolve = staticmethod(evolve)
    keys = circles.c.player, ties.c.player
    personal = True

    def rows(self, circle: Circle) -> Rows:
        return {
            circles: [{"player": circle.id, "version": circle.last.version, "hidden": circle.hidden}],
            ties: [{"player": circle.id, "other": other, "tie": tie} for other, tie in circle.ties.items()],
        }

    def news(self, circle: Circle) -> list[tuple[str, str]]:
        return [("inbox", circle.id)]

    def merge(self, connection: Connection, guest: Circle, account: Circle | None) -> Merge | None:
        """The account's own ties stand, and so does whether it hides."""
        own = account.ties if account else {}
        new = ((other, tie) for other, tie in guest.ties.items() if other not in own)
        brought: dict[str, Tie | None] = dict(islice(new, max(0, MOST_TIES - len(own))))
        return Merge(Tied(brought)) if guest.ties else None


register(Circles())
