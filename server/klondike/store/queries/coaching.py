"""What the engine has found in players' games, which games still wait for it, and the queue of mistakes."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Connection, Select, Text, cast, delete, func, insert, literal, select, update

from klondike.game.training import training_id
from klondike.store.databases.base import Row
from klondike.store.databases.bulk import Values
from klondike.store.queries.games import UNFINISHED
from klondike.store.queries.players import ids_of
from klondike.store.streams.games import games, results
from klondike.store.streams.trainings import tries
from klondike.store.tables import DELETED, assessments, faults, players

# A hinted attempt is partly the engine's own play, so it says little about the player.
_OWN_PLAY = results.c.counts & (results.c.hints == 0)
_ASSESSED = results.outerjoin(
    assessments, (assessments.c.game == results.c.game) & (assessments.c.attempt == results.c.attempt)
)
_RESULTS = (
    select(*results.c["game", "attempt", "deal", "ended_at", "foundation_cards"])
    .add_columns(*assessments.c["claimed_at", "best", "weight", "luck"])
    .select_from(_ASSESSED)
    .where(_OWN_PLAY)
    .order_by(results.c.ended_at.desc())
)


def latest_of(connection: Connection, player: str, limit: int) -> Sequence[Row]:
    """The player's latest results, newest first. `weight` is null for one that has not been assessed."""
    return connection.execute(_RESULTS.where(results.c.player.in_(ids_of(connection, player))).limit(limit)).all()


def latest_unclaimed(connection: Connection, since: int, lapsed: int) -> Row | None:
    """A person's result that nobody has assessed, or claimed since `lapsed`."""
    is_free = assessments.c.weight.is_(None) & (func.coalesce(assessments.c.claimed_at, 0) < lapsed)
    is_there = select(players).where(players.c.id == results.c.player, ~DELETED).exists()
    waiting = _RESULTS.where(results.c.ended_at >= since, ~results.c.program, is_free, is_there)
    return connection.execute(waiting.limit(1)).first()


def claim(connection: Connection, game: str, attempt: int, now: int, lapsed: int) -> bool:
    """Reserves an attempt for this node. If another node has it, this raises a Conflict."""
    row = delete(assessments).filter_by(game=game, attempt=attempt)
    connection.execute(row.where(assessments.c.weight.is_(None), assessments.c.claimed_at < lapsed))
    return _add_row(connection, game, attempt, now)


def fill_claim(connection: Connection, game: str, attempt: int, figures: Values, found: Sequence[Values]) -> None:
    """Does nothing if the game has been deleted, or its player has had it reviewed meanwhile."""
    row = update(assessments).filter_by(game=game, attempt=attempt).where(assessments.c.weight.is_(None))
    player = connection.scalar(row.values(figures).returning(assessments.c.player))
    if player and found:
        connection.execute(insert(faults), [{"game": game, "attempt": attempt, "player": player, **f} for f in found])


def replace(connection: Connection, game: str, attempt: int, figures: Values, found: Sequence[Values]) -> None:
    for table in (assessments, faults):
        connection.execute(delete(table).filter_by(game=game, attempt=attempt))
    if _add_row(connection, game, attempt, 0):
        fill_claim(connection, game, attempt, figures, found)


def _add_row(connection: Connection, game: str, attempt: int, claimed_at: int) -> bool:
    """The player is locked, so that no row can be added behind the back of their erasure."""
    owner = select(players.c.id).join(games, games.c.player == players.c.id).where(games.c.id == game, ~DELETED)
    if player := connection.scalar(owner.with_for_update(read=True, of=players)):
        connection.execute(insert(assessments).values(game=game, attempt=attempt, player=player, claimed_at=claimed_at))
    return bool(player)


def faults_in(connection: Connection, game_ids: Collection[str]) -> Sequence[Row]:
    return connection.execute(select(faults).where(faults.c.game.in_(game_ids)).order_by(*faults.primary_key)).all()


def assessments_of(connection: Connection, game: str) -> Sequence[Row]:
    done = select(assessments).filter_by(game=game).where(assessments.c.weight.is_not(None))
    return connection.execute(done.order_by(assessments.c.attempt)).all()


def tries_at(connection: Connection, player: str, subject: str) -> Sequence[Row]:
    return connection.execute(select(tries).filter_by(id=training_id(player, subject)).order_by(tries.c.at)).all()


def unsolved_mistakes(connection: Connection, player: str, limit: int) -> Sequence[Row]:
    """Newest first, each with when it was last tried.

    A deal on which the player has a game under way is left out, since a Retry would make that game an assisted one.
    """
    ids = ids_of(connection, player)
    exercise = cast(faults.c.attempt, Text) + "/" + cast(faults.c.version, Text)
    tried = (tries.c.id == literal(training_id(player, "")) + faults.c.game) & (tries.c.exercise == exercise)
    in_play = select(games.c.deal).where(games.c.player.in_(ids), UNFINISHED, games.c.counts)
    query: Select[Any] = (
        select(*faults.c["game", "attempt", "version"], results.c.deal, tries.c.at, tries.c.solved)
        .join(results, (results.c.game == faults.c.game) & (results.c.attempt == faults.c.attempt))
        .outerjoin(tries, tried)
        .where(faults.c.player.in_(ids), faults.c.mark == "mistake", tries.c.solved.is_not(True))
        .where(results.c.counts, results.c.deal.not_in(in_play))
    )
    return connection.execute(query.order_by(results.c.ended_at.desc(), faults.c.version).limit(limit)).all()
