"""Codes that work once. Only their hashes are stored."""

from typing import Literal, TypeAlias

from sqlalchemy import ColumnElement, Connection, delete, insert, or_, select

from klondike.store.databases.base import Conflict, Row
from klondike.store.tables import codes

# A player makes their own "recovery" code. A "reset" code does the same, and comes from a moderator.
Purpose: TypeAlias = Literal["claim", "device", "recovery", "reset"]


def add(connection: Connection, code_hash: str, purpose: Purpose, player: str | None, expires_at: int | None) -> None:
    """A player has one code for each purpose, so this replaces any earlier one."""
    if player:
        forget(connection, player, purpose)
    row = {"hash": code_hash, "purpose": purpose, "player": player, "expires_at": expires_at}
    connection.execute(insert(codes), row)


def find(connection: Connection, code_hash: str, now: int, *purposes: Purpose) -> Row | None:
    return connection.execute(select(codes).where(_is(code_hash, now), codes.c.purpose.in_(purposes))).first()


def spend(connection: Connection, code_hash: str, now: int) -> None:
    """It is a Conflict if the code has stopped working since it was found."""
    if not connection.execute(delete(codes).where(_is(code_hash, now))).rowcount:
        raise Conflict


def forget(connection: Connection, player: str | None, purpose: Purpose | None = None) -> None:
    """Without a purpose, all of the player's codes stop working."""
    connection.execute(delete(codes).filter_by(player=player, **({"purpose": purpose} if purpose else {})))


def forget_expired(connection: Connection, now: int) -> None:
    connection.execute(delete(codes).where(codes.c.expires_at <= now))


def _is(code_hash: str, now: int) -> ColumnElement[bool]:
    return (codes.c.hash == code_hash) & or_(codes.c.expires_at.is_(None), codes.c.expires_at > now)
