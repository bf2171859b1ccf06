"""Removing what a deleted player leaves, a step at a time, so that no move waits long for the writer."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Column, Connection, delete, func, or_, select, update

from klondike.game.entrant import entrant_id
from klondike.store.databases.base import Found
from klondike.store.databases.bulk import deleting, execute
from klondike.store.kinds import DEAL_HISTORIES, DUELLISTS, ENTRANTS, GAMES, Kind, starts_with
from klondike.store.tables import (
    deals,
    duels,
    entries,
    events,
    games,
    players,
    racers,
    ratings,
    results,
    reviews,
    tournaments,
)

STREAMS, EVENTS = 100, 3000  # The most in one step, though a longer game goes whole.
# Their ids are the player's, or begin with it.
_OWN_STREAMS: list[tuple[Kind[Any], Column[Any]]] = [
    (DUELLISTS, ratings.c.player),
    (DEAL_HISTORIES, entries.c.standing),
]


def erase_some(connection: Connection, player: str) -> list[str] | None:
    """Returns the games that went, or None once nothing is left. Races and tournaments keep a nameless line."""
    solo = select(*games.c["id", "version", "deal"]).filter_by(player=player, race=None)
    if some := _one_step(connection.execute(solo.limit(STREAMS)).all()):
        dealt = [row.deal for row in some]
        ids = _erase_games(connection, [row.id for row in some])
        ids += _erase_games(connection, _house_games_left_alone(connection, dealt))
        _drop_unused(connection, dealt)
        return ids
    duelled = select(duels.c.id).filter_by(player=player).limit(STREAMS)
    if connection.execute(delete(duels).where(duels.c.id.in_(duelled))).rowcount:
        return []
    if any(_erase_streams(connection, kind, owner, player) for kind, owner in _OWN_STREAMS):
        return []
    if imported := connection.scalars(select(deals.c.id).filter_by(importer=player).limit(STREAMS)).all():
        connection.execute(update(deals).where(deals.c.id.in_(imported)).values(importer=None))
        _drop_unused(connection, imported)
        return []
    # Their row is what says that a nameless line, or a tournament's title, is a barred player's.
    is_named = or_(
        select(racers).where(racers.c.player == player).exists(),
        select(games).where(games.c.player == player).exists(),
        select(events).where(starts_with(events.c.stream, ENTRANTS.prefix + entrant_id(player, ""))).exists(),
        select(tournaments).where(tournaments.c.organiser == player).exists(),
    )
    connection.execute(delete(players).where(players.c.id == player, ~is_named))
    connection.execute(update(players).filter_by(id=player).values(leaving=False))
    return None


def _erase_games(connection: Connection, ids: list[str]) -> list[str]:
    # Rows go before their events: an append under way has locked the row, so its event is committed by then.
    for column in (games.c.id, results.c.game, reviews.c.game):
        execute(connection, deleting(column, ids))
    execute(connection, deleting(events.c.stream, [GAMES.prefix + game for game in ids]))
    return ids


def _house_games_left_alone(connection: Connection, deal_ids: Sequence[str]) -> list[str]:
    """Those on deals where no person's duel is left to refer to them."""
    duelled = select(games.c.deal).where(games.c.deal.in_(deal_ids), games.c.contest == "duel")
    alone = duelled.with_only_columns(games.c.id).where(games.c.deal.not_in(duelled.where(games.c.counts)))
    return list(connection.scalars(alone))


def _erase_streams(connection: Connection, kind: Kind[Any], owner: Column[Any], player: str) -> bool:
    own = kind.prefix + player
    theirs = select(events.c.stream, events.c.version).where(events.c.stream >= own, events.c.stream < f"{own}/~")
    # From the end, since such a stream can be of any length: what a step leaves of one is still a whole log.
    last = connection.execute(theirs.order_by(events.c.stream.desc(), events.c.version.desc()).limit(EVENTS)).all()
    reached = list(dict(last).items())[:STREAMS]  # Each with its lowest version.
    if not reached:
        return False
    *whole, (stream, version) = reached
    execute(connection, deleting(owner, [each.removeprefix(kind.prefix) for each, _ in reached]))
    execute(connection, deleting(events.c.stream, [each for each, _ in whole]))
    connection.execute(delete(events).where(events.c.stream == stream, events.c.version >= version))
    return True


def _one_step(rows: Sequence[Found]) -> Sequence[Found]:
    total = 0
    for count, row in enumerate(rows):
        if (total := total + row.version) > EVENTS and count:
            return rows[:count]
    return rows


def _drop_unused(connection: Connection, ids: Sequence[str]) -> None:
    """A day's deal, a race's and a tournament's are everyone's, and an imported one waits for its importer."""
    private = (
        deals.c.id.in_(ids),
        deals.c.kind != "daily",
        *(use.is_(None) for use in deals.c["race", "tournament", "importer"]),
    )
    # The lock comes first, so that the deletion sees a game that was being dealt meanwhile.
    connection.execute(select(func.count()).select_from(select(deals).where(*private).with_for_update().subquery()))
    connection.execute(delete(deals).where(*private, ~select(games).where(games.c.deal == deals.c.id).exists()))
