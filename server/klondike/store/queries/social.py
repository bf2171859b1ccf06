"""Who follows and blocks whom, and what others have done that a player should hear of."""

from collections import Counter
from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, Connection, func, select

from klondike.game.circle import Tie
from klondike.game.entrant import entrant_id
from klondike.store.databases.base import Row
from klondike.store.kinds import among, starts_with
from klondike.store.queries.players import LIVE, ids_of
from klondike.store.streams.challenges import challenges
from klondike.store.streams.circles import circles, ties
from klondike.store.streams.duellists import duels
from klondike.store.streams.entrants import entrants
from klondike.store.streams.games import games, results
from klondike.store.streams.tournaments import tournaments
from klondike.store.tables import id_now, players


def tied(connection: Connection, ids: Collection[str], tie: Tie) -> set[tuple[str, str]]:
    """Each of these players' ties of one kind, as the player and who the other is today."""
    query = select(ties.c.player, id_now(ties.c.other)).where(ties.c.tie == tie)
    return {(player, other) for player, other in among(connection, query, ties.c.player, ids)}


def among_followed(column: ColumnElement[str], player: str) -> ColumnElement[bool]:
    """For narrowing a ranked list to a player and those whom they follow."""
    followed = select(id_now(ties.c.other)).where(ties.c.player == player, ties.c.tie == "follows")
    return (column == player) | column.in_(followed)


def nameable(connection: Connection, ids: Collection[str]) -> Sequence[Row]:
    """Those of these players who may be named as online, each with its `id`, `name` and `account_name`."""
    hides = select(circles).where(circles.c.player == players.c.id, circles.c.hidden).exists()
    query = select(*players.c["id", "name", "account_name"]).where(LIVE, ~players.c.barred, ~hides)
    return sorted(among(connection, query, players.c.id, ids), key=lambda row: (row.name.casefold(), row.id))


def head_to_head(connection: Connection, player: str, other: str) -> tuple[int, int, int]:
    """The player's wins, losses and draws. A live duel has a row on each side, and a recording only on one."""

    def outcomes(own: str, rival: str, *conditions: ColumnElement[bool]) -> Counter[str]:
        between = duels.c.player.in_(ids_of(connection, own)), duels.c.rival.in_(ids_of(connection, rival))
        return Counter(connection.scalars(select(duels.c.outcome).where(*between, *conditions)))

    own, theirs = outcomes(player, other), outcomes(other, player, ~duels.c.live)
    return own["won"] + theirs["lost"], own["lost"] + theirs["won"], own["drawn"] + theirs["drawn"]


def challenges_of(connection: Connection, player: str, open_since: int | None, limit: int | None) -> Sequence[Row]:
    """Sent or received, the latest first. With `open_since`, only those that are still open."""
    ids = ids_of(connection, player)
    theirs = select(challenges).where(challenges.c.sender.in_(ids) | challenges.c.receiver.in_(ids))
    if open_since is not None:
        theirs = theirs.where(challenges.c.closed.is_(None), challenges.c.offered_at > open_since)
    return connection.execute(theirs.order_by(challenges.c.offered_at.desc(), challenges.c.id).limit(limit)).all()


def duels_against(connection: Connection, player: str, since: int, limit: int) -> Sequence[Row]:
    """Other people's side of the duels that they played against this player, live or recorded."""
    theirs = duels.c.rival.in_(ids_of(connection, player)), duels.c.ended_at > since, duels.c.outcome != "void"
    return connection.execute(select(duels).where(*theirs).order_by(duels.c.ended_at.desc()).limit(limit)).all()


def results_on_links(connection: Connection, player: str, since: int, limit: int) -> Sequence[Row]:
    """The first attempt of each game that came from one of this player's links."""
    shared = select(results).join(games, games.c.id == results.c.game).where(games.c.sharer.is_not(None))
    theirs = games.c.sharer.in_(ids_of(connection, player)), results.c.attempt == 1, results.c.ended_at > since
    return connection.execute(shared.where(*theirs).order_by(results.c.ended_at.desc()).limit(limit)).all()


def tournaments_of(
    connection: Connection, player: str, public: bool, since: int, now: int, limit: int
) -> Sequence[Row]:
    """Those that have ended or had their start time. They are the player's own, and with `public` every public one."""
    entered = select(entrants.c.tournament).where(starts_with(entrants.c.id, entrant_id(player, "")))
    theirs = tournaments.c.id.in_(entered) | tournaments.c.organiser.in_(ids_of(connection, player))
    has_started = ~tournaments.c.is_closed & (tournaments.c.starts_at <= now)
    # A tournament that was called off never started, and so did not end either.
    has_ended = tournaments.c.is_over & (func.coalesce(tournaments.c.starts_at, 0) < tournaments.c.closes_at)
    is_news = (theirs & has_ended) | ((theirs | tournaments.c.public if public else theirs) & has_started)
    found = select(tournaments).where(is_news, tournaments.c.closes_at > since)
    return connection.execute(found.order_by(tournaments.c.closes_at.desc()).limit(limit)).all()


def entrants_among(connection: Connection, tournament: str, ids: Collection[str]) -> list[str]:
    keys = [entrant_id(player, tournament) for player in ids]
    return [row.player for row in among(connection, select(entrants.c.player), entrants.c.id, keys)]
