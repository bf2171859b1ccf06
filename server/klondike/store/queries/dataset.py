"""Going through every finished game."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from klondike.store.databases.base import Row
from klondike.store.queries.games import UNFINISHED
from klondike.store.streams.games import games
from klondike.store.streams.races import races
from klondike.store.streams.tournaments import tournaments
from klondike.store.tables import players


def finished(connection: Connection, after: str, limit: int) -> Sequence[Row]:
    """In the order of their ids, which is random. `was_public` is true in a public race or tournament that is over."""
    race = select(races).where(races.c.id == games.c.contest_id, races.c.public, races.c.due_at.is_(None))
    tournament = select(tournaments).where(
        tournaments.c.id == games.c.contest_id, tournaments.c.public, tournaments.c.is_over
    )
    columns = games.c.id, games.c.deal, players.c.bot, (race.exists() | tournament.exists()).label("was_public")
    wanted = games.c.id > after, ~UNFINISHED, games.c.counts, players.c.name.is_not(None)
    listed = select(*columns).join(players, players.c.id == games.c.player).where(*wanted)
    return connection.execute(listed.order_by(games.c.id).limit(limit)).all()
