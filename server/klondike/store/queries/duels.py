"""Duels that have ended, the recorded opponents among them, and the ladder."""

from collections import Counter
from collections.abc import Collection, Sequence

from sqlalchemy import Connection, func, select

from klondike.store.databases.base import Row
from klondike.store.queries.players import LIVE, ids_of
from klondike.store.queries.ranked import BOTS, Listing
from klondike.store.streams.duellists import LADDER_ORDER, duels, ratings
from klondike.store.tables import deals, players


def recording(connection: Connection, player: str, draw: int, near: range, until: int, lot: float) -> Row | None:
    """Picks another player's recorded duel that is still offered at `until`, and whose player's rating is `near`.

    `lot` is a number from 0 up to 1 that makes the choice. The row has that player's rating as `minus_rating`.
    """
    fit = (
        select(duels, ratings.c.minus_rating)
        .select_from(deals)
        .join(duels, duels.c.deal == deals.c.id)
        .join(ratings, (ratings.c.player == duels.c.player) & (ratings.c.draw == duels.c.draw))
        .join(players, players.c.id == duels.c.player)
        .where(deals.c.offered_until > until, duels.c.recorded, duels.c.draw == draw, duels.c.player != player)
        .where(ratings.c.minus_rating.between(-near[-1], -near[0]), LIVE, ~players.c.barred, ~players.c.removed)
    )
    # There are few, since a duel takes a recording whenever one is near, and leaves one only when none is.
    if ids := connection.scalars(fit.with_only_columns(duels.c.id).order_by(deals.c.offered_until, deals.c.id)).all():
        return connection.execute(fit.where(duels.c.id == ids[int(lot * len(ids))])).first()
    return None


def by_ids(connection: Connection, ids: Collection[str]) -> dict[str, Row]:
    return {row.id: row for row in connection.execute(select(duels).where(duels.c.id.in_(ids)))}


def of_player(connection: Connection, player: str, limit: int) -> Sequence[Row]:
    theirs = select(duels).where(duels.c.player.in_(ids_of(connection, player)))
    return connection.execute(theirs.order_by(duels.c.ended_at.desc(), duels.c.id.desc()).limit(limit)).all()


def ladder(draw: int, of_bots: bool = False) -> Listing:
    listed = [ratings.c.draw == draw, *([ratings.c.player.in_(BOTS)] if of_bots else [])]
    return Listing([ratings.c[name] for name in LADDER_ORDER], listed, ratings.c.player.in_, of_bots)


def record(connection: Connection, player: str) -> tuple[int, int, int]:
    """How many duels the player has won, lost and drawn."""
    theirs = select(duels.c.outcome, func.count()).where(duels.c.player.in_(ids_of(connection, player)))
    counts = Counter(dict(connection.execute(theirs.group_by(duels.c.outcome)).all()))
    return counts["won"], counts["lost"], counts["drawn"]
