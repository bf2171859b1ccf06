"""Finding races."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, bindparam, case, func, or_, select

from klondike.store.databases.base import Row
from klondike.store.databases.bulk import Write, updating
from klondike.store.queries.games import UNFINISHED, WON_RACE
from klondike.store.queries.players import ids_of
from klondike.store.streams.games import games, results
from klondike.store.streams.races import racers, races
from klondike.store.tables import players

_OPEN = races.c.due_at > 0  # This means `IS NOT NULL`, but is a range of the index.

_GOING = select(racers.c.game).join(games, games.c.id == racers.c.game).where(racers.c.race == races.c.id, UNFINISHED)
_OVER = or_(races.c.due_at <= bindparam("now"), races.c.started & ~_GOING.exists())
_DUE = select(races.c.id).where(_OPEN, _OVER).limit(100)
_RACED = racers.outerjoin(results, (results.c.game == racers.c.game) & (results.c.attempt == 1))
_RESULTS = select(results).where(results.c.game.in_(bindparam("ids", expanding=True)), results.c.attempt == 1)


def public_lobbies(connection: Connection, limit: int) -> Sequence[Row]:
    query = select(races, players.c.name, players.c.account_name).join(players, players.c.id == races.c.host)
    waiting = query.where(_OPEN, races.c.public, ~races.c.started, ~players.c.barred)
    return connection.execute(waiting.order_by(races.c.due_at.desc()).limit(limit)).all()


def lobbies_hosted(connection: Connection, player: str) -> int:
    hosted = select(func.count()).where(_OPEN, races.c.host == player, ~races.c.started)
    return connection.scalar(hosted) or 0


def open_for(connection: Connection, player: str) -> Sequence[str]:
    joined = select(races.c.id).join(racers, racers.c.race == races.c.id)
    return connection.scalars(joined.where(_OPEN, racers.c.player.in_(ids_of(connection, player)))).all()


def due(connection: Connection, now: int) -> Sequence[str]:
    """The open races that are past their time, or in which nobody is still playing."""
    return connection.scalars(_DUE, {"now": now}).all()


def placings(connection: Connection, game_ids: Collection[str], race_ids: Collection[str]) -> dict[str, Row]:
    """By game: its `place`, whether it `won`, and its race's number of `racers` and `due_at`."""
    placed = select(racers.c.game, racers.c.place, WON_RACE.label("won"), *races.c["racers", "due_at"]).select_from(
        _RACED
    )
    theirs = placed.join(races, races.c.id == racers.c.race).where(
        racers.c.race.in_(race_ids), racers.c.game.in_(game_ids)
    )
    return {row.game: row for row in connection.execute(theirs)}


def results_in(connection: Connection, game_ids: Collection[str]) -> Sequence[Row]:
    """The results of these games' first attempts, which are the raced ones. A game without a move has none."""
    return connection.execute(_RESULTS, {"ids": list(game_ids)}).all()


def record(connection: Connection, player: str) -> tuple[int, int]:
    """How many races the player has finished, and how many they have won."""
    won = case((WON_RACE, racers.c.race))
    counts = select(func.count(racers.c.race.distinct()), func.count(won.distinct())).select_from(_RACED)
    placed = counts.where(racers.c.player.in_(ids_of(connection, player)), racers.c.place.is_not(None))
    run, wins = connection.execute(placed).one()
    return run, wins


def games_in(connection: Connection, race: str) -> Sequence[str]:
    """Reads a race's games from its rows, for when its log is damaged."""
    return connection.scalars(select(racers.c.game).where(racers.c.race == race, racers.c.game.is_not(None))).all()


def abandoning(race: str) -> Write:
    """Marks a race whose log is damaged as over."""
    return updating(races, [{"id": race, "due_at": None}])
