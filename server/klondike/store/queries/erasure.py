"""Removing what a deleted player leaves, a step at a time, so that no move waits long for the database."""

from sqlalchemy import Connection, delete, or_, select, update

from klondike.store.kinds import ERASED_STREAMS, KINDS
from klondike.store.streams.games import drop_unused_deals
from klondike.store.tables import deals, players


def erase_some(connection: Connection, player: str) -> list[tuple[type, str]] | None:
    """Returns the erased streams, each as the class of its state and its id, or None once nothing is left."""
    # Games go first, or `check` would miss their deal histories.
    for kind in sorted(KINDS.values(), key=lambda kind: kind.personal):
        if (gone := kind.erase(connection, player)) is not None:
            return [(kind.state, stream_id) for stream_id in gone]
    if imported := connection.scalars(select(deals.c.id).filter_by(importer=player).limit(ERASED_STREAMS)).all():
        connection.execute(update(deals).where(deals.c.id.in_(imported)).values(importer=None))
        drop_unused_deals(connection, imported)
        return []
    listings = [listed for kind in KINDS.values() if (listed := kind.still_lists(player)) is not None]
    connection.execute(delete(players).where(players.c.id == player, ~or_(*listings)))
    connection.execute(update(players).filter_by(id=player).values(leaving=False))
    return None
