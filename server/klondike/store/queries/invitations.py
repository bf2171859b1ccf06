"""Invitations to a closed site."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from sqlalchemy import ColumnElement, Connection, insert, or_, select, update

from klondike.errors import Forbidden
from klondike.store.databases.base import Conflict, Row
from klondike.store.queries import players
from klondike.store.tables import instance, invitations

State: TypeAlias = Literal["open", "revoked", "used_up", "expired"]


def site_url(connection: Connection) -> str | None:
    """The public address that the server had when it last started."""
    url: str | None = connection.scalar(select(instance.c.url))
    return url


def set_site_url(connection: Connection, url: str | None) -> None:
    connection.execute(update(instance).values(url=url))


def add(connection: Connection, code: str, now: int, **terms: str | int | None) -> None:
    connection.execute(insert(invitations), {"code": code, "made_at": now, "used": 0, "revoked": False, **terms})


def find(connection: Connection, code: str) -> Row | None:
    return connection.execute(select(invitations).filter_by(code=code)).first()


def listed(connection: Connection, now: int, limit: int | None) -> Sequence[Row]:
    """Those that still work come first, and then the newest."""
    order = _works(now).desc(), invitations.c.made_at.desc(), invitations.c.code
    return connection.execute(select(invitations).order_by(*order).limit(limit)).all()


def revoke(connection: Connection, code: str) -> None:
    connection.execute(update(invitations).filter_by(code=code).values(revoked=True))


def state_of(row: Row, now: int) -> State:
    if row.revoked:
        return "revoked"
    if row.uses is not None and row.used >= row.uses:
        return "used_up"
    return "expired" if row.expires_at is not None and row.expires_at <= now else "open"


def check(connection: Connection, code: str, now: int) -> None:
    match state_of(found, now) if (found := find(connection, code)) else "revoked":
        case "revoked":
            raise Forbidden("This invitation is not valid. Ask for a new one.")
        case "used_up":
            raise Forbidden("This invitation has been used up. Ask for a new one.")
        case "expired":
            raise Forbidden("This invitation has expired. Ask for a new one.")


def redeem(connection: Connection, code: str, player: str, name: str, token_hash: str, now: int) -> None:
    """Makes a guest with one use of the invitation. It is a Conflict if that has stopped working, or on a resend."""
    players.add_guest(connection, player, name, token_hash, now)
    players.change(connection, player, invitation=code)
    using = update(invitations).where(invitations.c.code == code, _works(now)).values(used=invitations.c.used + 1)
    if not connection.execute(using).rowcount:
        raise Conflict


def _works(now: int) -> ColumnElement[bool]:
    expires_at, uses, used = invitations.c["expires_at", "uses", "used"]
    return ~invitations.c.revoked & or_(expires_at.is_(None), expires_at > now) & or_(uses.is_(None), used < uses)
