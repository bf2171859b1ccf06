"""Finding tournaments, and their tables."""

from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, Connection, func, select

from klondike.game.entrant import entrant_id
from klondike.store.databases.base import Row
from klondike.store.kinds import starts_with
from klondike.store.queries.players import ids_of
from klondike.store.queries.ranked import Listing
from klondike.store.streams.entrants import TABLE_ORDER, entrants
from klondike.store.streams.games import games
from klondike.store.streams.series import series
from klondike.store.streams.tournaments import tournaments
from klondike.store.tables import players

_IDS = select(tournaments.c.id)
_RUNNING = ~tournaments.c.is_over
_BARRED = select(players.c.id).where(players.c.barred)
_RANKED = entrants.c.removed_by.is_(None), entrants.c.program == 0, entrants.c.player.not_in(_BARRED)


def due(connection: Connection, now: int) -> Sequence[str]:
    return connection.scalars(_IDS.where(_RUNNING, tournaments.c.due_at <= now)).all()


def running(connection: Connection, limit: int) -> Sequence[str]:
    return connection.scalars(_IDS.where(_RUNNING).order_by(tournaments.c.closes_at).limit(limit)).all()


def public(connection: Connection, skip: int, limit: int) -> Sequence[str]:
    """Running tournaments come first, led by the server's own and then by size. The latest to have ended follow."""
    organiser, closes_at = tournaments.c.organiser, tournaments.c.closes_at
    listed = _IDS.where(tournaments.c.public, func.coalesce(organiser, "").not_in(_BARRED))
    size = select(func.count()).where(entrants.c.tournament == tournaments.c.id, *_RANKED).scalar_subquery()
    order = organiser.is_not(None), size.desc(), closes_at, tournaments.c.id
    running = connection.scalars(listed.where(_RUNNING).order_by(*order).limit(skip + limit)).all()
    ended = listed.where(tournaments.c.is_over).order_by(closes_at.desc(), tournaments.c.id)
    return [*running, *connection.scalars(ended.limit(skip + limit - len(running)))][skip:]


def of_player(connection: Connection, player: str, skip: int, limit: int | None) -> Sequence[str]:
    """The tournaments that the player organised or entered, the last to close first."""
    organised = _IDS.where(tournaments.c.organiser.in_(ids_of(connection, player)))
    entered = select(entrants.c.tournament).where(starts_with(entrants.c.id, entrant_id(player, "")))
    theirs = _IDS.where(tournaments.c.id.in_(organised.correlate(None).union(entered)))
    return connection.scalars(
        theirs.order_by(tournaments.c.closes_at.desc(), tournaments.c.id).offset(skip).limit(limit)
    ).all()


def running_by(connection: Connection, organiser: str) -> int:
    theirs = tournaments.c.organiser.in_(ids_of(connection, organiser))
    return connection.scalar(select(func.count()).where(theirs, _RUNNING)) or 0


def sizes(connection: Connection, ids: Collection[str]) -> dict[str, int]:
    counted = select(entrants.c.tournament, func.count()).where(entrants.c.tournament.in_(ids), *_RANKED)
    return dict(connection.execute(counted.group_by(entrants.c.tournament)).all())


def table(tournament: str, programs: bool) -> Listing:
    return Listing(
        [entrants.c[name] for name in TABLE_ORDER],
        [
            entrants.c.tournament == tournament,
            entrants.c.removed_by.is_(None),
            *([] if programs else [entrants.c.program == 0]),
        ],
        lambda ids: entrants.c.id.in_([entrant_id(each, tournament) for each in ids]),
    )


def left_off(connection: Connection, tournament: str, limit: int) -> Sequence[Row]:
    """The entrants who were removed or are barred, with their `name`, `account_name` and `barred`."""
    theirs = select(entrants, *players.c["name", "account_name", "barred"]).join(
        players, players.c.id == entrants.c.player
    )
    off = entrants.c.tournament == tournament, entrants.c.removed_by.is_not(None) | entrants.c.player.in_(_BARRED)
    return connection.execute(theirs.where(*off).order_by(*entrants.c[TABLE_ORDER]).limit(limit)).all()


def record(connection: Connection, player: str) -> tuple[int, int]:
    """How many tournaments the player has entered, and how many rounds they have begun."""
    counts = select(func.count(games.c.contest_id.distinct()), func.count())
    rounds = games.c.player.in_(ids_of(connection, player)), games.c.contest == "tournament"
    entered, begun = connection.execute(counts.where(*rounds)).one()
    return entered, begun


def has_begun(connection: Connection, deal: str) -> bool:
    """Whether anyone has begun the round that is played on this deal."""
    return connection.scalar(select(games.c.id).filter_by(deal=deal).limit(1)) is not None


def coming(connection: Connection, limit: int) -> Sequence[str]:
    """Public ones that run or are still to start, the soonest first."""
    listed = _IDS.where(_RUNNING, tournaments.c.public, func.coalesce(tournaments.c.organiser, "").not_in(_BARRED))
    soonest = func.coalesce(tournaments.c.starts_at, tournaments.c.closes_at)
    return connection.scalars(listed.order_by(soonest, tournaments.c.id).limit(limit)).all()


def winners(connection: Connection, limit: int) -> Sequence[Row]:
    """The latest public ones that somebody won, each with its `id`, `series`, `number` and `winner`."""
    first = select(entrants.c.player).where(
        entrants.c.tournament == tournaments.c.id, entrants.c.minus_cards < 0, *_RANKED
    )
    winner = first.order_by(*entrants.c[TABLE_ORDER]).limit(1).scalar_subquery()
    listed = tournaments.c.is_over, tournaments.c.public, func.coalesce(tournaments.c.organiser, "").not_in(_BARRED)
    won = select(*tournaments.c["id", "series", "number"], winner.label("winner")).where(*listed, winner.is_not(None))
    return connection.execute(won.order_by(tournaments.c.closes_at.desc()).limit(limit)).all()


def series_due(connection: Connection, now: int) -> Sequence[str]:
    return connection.scalars(select(series.c.id).where(series.c.due_at <= now)).all()


def in_series(connection: Connection, series_id: str, numbers: range) -> Sequence[str]:
    return connection.scalars(_IDS.where(*_among(series_id, numbers)).order_by(tournaments.c.number)).all()


def season_table(connection: Connection, series_id: str, numbers: range, limit: int, player: str) -> Sequence[Row]:
    """The first lines, and this player's, over the season's tournaments that are over.

    A line that a guest kept after signing in is left out, since their account has one in the same tournament.
    """
    over = _IDS.where(*_among(series_id, numbers), tournaments.c.is_over)
    cards, elapsed_ms = -func.sum(entrants.c.minus_cards), func.sum(entrants.c.elapsed_ms)
    rank = func.row_number().over(order_by=(cards.desc(), elapsed_ms, func.min(entrants.c.joined_at), players.c.id))
    figures = rank.label("rank"), cards.label("cards"), elapsed_ms.label("elapsed_ms"), func.count().label("played")
    counted = entrants.c.tournament.in_(over), entrants.c.minus_cards < 0, players.c.merged_into.is_(None), *_RANKED
    who = players.c["id", "name", "account_name"]
    lines = select(*who, *figures).join_from(entrants, players, players.c.id == entrants.c.player)
    table = lines.where(*counted).group_by(*who).subquery()
    return connection.execute(
        select(table).where((table.c.rank <= limit) | (table.c.id == player)).order_by(table.c.rank)
    ).all()


def _among(series_id: str, numbers: range) -> tuple[ColumnElement[bool], ...]:
    return tournaments.c.series == series_id, tournaments.c.number.between(numbers[0], numbers[-1])
