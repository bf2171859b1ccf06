"""Noting that a node serves, and so finding the times when none did."""

from sqlalchemy import Connection, func, insert, select, update

from klondike.game.downtime import Downtime
from klondike.store.queries.games import TIMED
from klondike.store.streams.games import games
from klondike.store.tables import downtimes, instance

RECENT = 20  # No game lasts through more downtimes than this.


def last_served(connection: Connection) -> int | None:
    """When a node last served. None while no timed game is under way, since downtime then costs nobody anything."""
    # Nothing is noted between timed games, but a game's own last event shows that a node served then.
    played_at = connection.scalar(TIMED.with_only_columns(func.min(games.c.played_at)))
    return played_at and max(played_at, connection.scalar(select(instance.c.served_at)) or 0)


def note_serving(connection: Connection, now: int, shortest_ms: float) -> None:
    connection.execute(select(instance.c.id).with_for_update())  # Only one node may note a downtime.
    if (served_at := last_served(connection)) and served_at < now:
        connection.execute(update(instance).values(served_at=now))
        if now - served_at >= shortest_ms:
            connection.execute(insert(downtimes).values(began_at=served_at, ended_at=now))


def recent(connection: Connection) -> list[Downtime]:
    """Oldest first."""
    latest = select(downtimes).order_by(downtimes.c.began_at.desc()).limit(RECENT)
    return sorted(Downtime(*row) for row in connection.execute(latest))
