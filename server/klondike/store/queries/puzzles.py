"""Choosing a puzzle, and finding the games to cut more from."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, false, func, select

from klondike.game.themes import Theme
from klondike.store.databases.base import Row
from klondike.store.queries.players import ids_of
from klondike.store.streams.games import results
from klondike.store.streams.puzzlers import puzzle_tries
from klondike.store.streams.puzzles import THEME_BITS, puzzles

_NOT_DAILY = puzzles.c.daily == false()


def around(
    connection: Connection, player: str, draw: int, theme: Theme | None, rating: int, but: Collection[str], limit: int
) -> tuple[Sequence[Row], Sequence[Row]]:
    """Those that the player has not tried, from this rating upwards and from it downwards."""
    theirs = select(puzzle_tries.c.puzzle).where(
        puzzle_tries.c.player.in_(ids_of(connection, player)), puzzle_tries.c.puzzle == puzzles.c.id
    )
    # As a value and not an EXISTS, so that PostgreSQL looks each one up and does not read all the player's tries.
    is_new = theirs.limit(1).scalar_subquery().is_(None)
    fit = select(puzzles.c.id, puzzles.c.rating).where(_NOT_DAILY, puzzles.c.draw == draw, is_new).limit(limit)
    fit = fit.where(puzzles.c.id.not_in(but)) if but else fit
    fit = fit.where(puzzles.c.themes.bitwise_and(THEME_BITS[theme]) > 0) if theme else fit
    above = fit.where(puzzles.c.rating >= rating).order_by(puzzles.c.rating)
    below = fit.where(puzzles.c.rating < rating).order_by(puzzles.c.rating.desc())
    return connection.execute(above).all(), connection.execute(below).all()


def count(connection: Connection, draw: int) -> int:
    return connection.scalar(select(func.count()).where(_NOT_DAILY, puzzles.c.draw == draw)) or 0


def try_at(connection: Connection, player: str, puzzle: str) -> Row | None:
    """The player's own, before that of a guest whom they brought along."""
    theirs = select(puzzle_tries).filter_by(puzzle=puzzle).where(puzzle_tries.c.player.in_(ids_of(connection, player)))
    return connection.execute(theirs.order_by(puzzle_tries.c.player != player, puzzle_tries.c.ended_at)).first()


def try_in(connection: Connection, game: str) -> Row | None:
    return connection.execute(select(puzzle_tries).filter_by(game=game)).first()


def latest_results(connection: Connection, since: int, limit: int) -> Sequence[Row]:
    """Of the games that count, the last first."""
    ended = select(*results.c["game", "deal", "draw", "ended_at"]).where(results.c.ended_at > since, results.c.counts)
    return connection.execute(ended.order_by(results.c.ended_at.desc()).limit(limit)).all()
