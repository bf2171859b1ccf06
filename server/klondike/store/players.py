"""Accounts, guests and their tokens."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, or_, select, update

from klondike.store.projections import delete_where
from klondike.store.streams import GAMES, STANDINGS, starts_with
from klondike.store.tables import entries, events, games, players, racers, results, reviews, tokens


class Profile(NamedTuple):
    id: str
    name: str | None
    seen_at: int
    account_name: str | None
    password_hash: str | None
    heir: str | None
    barred: bool


def add_guest(connection: Connection, player: str, name: str, token_hash: str | None, now: int) -> None:
    connection.execute(insert(players), {"id": player, "name": name, "seen_at": now})
    if token_hash:
        add_token(connection, player, token_hash)


def add_token(connection: Connection, player: str, token_hash: str) -> None:
    connection.execute(insert(tokens), {"hash": token_hash, "player": player})


def drop_token(connection: Connection, token_hash: str) -> None:
    connection.execute(delete(tokens).where(tokens.c.hash == token_hash))


def live_tokens(connection: Connection, hashes: Sequence[str]) -> set[str]:
    live: set[str] = set()
    for start in range(0, len(hashes), 1000):
        live.update(connection.scalars(select(tokens.c.hash).where(tokens.c.hash.in_(hashes[start : start + 1000]))))
    return live


def by_token(connection: Connection, token_hash: str) -> Profile | None:
    return _one(
        connection, players.c.id == select(tokens.c.player).where(tokens.c.hash == token_hash).scalar_subquery()
    )


def by_id(connection: Connection, player: str) -> Profile | None:
    return _one(connection, players.c.id == player)


def by_account_name(connection: Connection, account_name: str) -> Profile | None:
    return _one(connection, players.c.account_name == account_name)


def _one(connection: Connection, condition: ColumnElement[bool]) -> Profile | None:
    row = connection.execute(select(players).where(condition)).first()
    return Profile(*row) if row else None


def everyone(connection: Connection) -> list[Profile]:
    """The most recently seen first."""
    present = select(players).where(players.c.name.is_not(None), players.c.heir.is_(None))
    return [Profile(*row) for row in connection.execute(present.order_by(players.c.seen_at.desc(), players.c.id))]


def ids_of(connection: Connection, player: str) -> list[str]:
    """The player's own id, and those of the guests whose games they brought along."""
    return [player, *connection.scalars(select(players.c.id).where(players.c.heir == player))]


def behind(connection: Connection, ids: Collection[str]) -> dict[str, Profile]:
    """Who each id in the log stands for today."""
    heirs = players.alias()
    query = select(players.c.id, heirs).join(heirs, heirs.c.id == players.c.heir).where(players.c.id.in_(ids))
    found = {row.id: Profile(*row) for row in connection.execute(select(players).where(players.c.id.in_(ids)))}
    if any(profile.heir for profile in found.values()):
        found |= {guest: Profile(*heir) for guest, *heir in connection.execute(query)}
    return found


def change(connection: Connection, /, player: str, **values: Any) -> None:
    connection.execute(update(players).where(players.c.id == player).values(values))


def set_password(connection: Connection, player: str, password_hash: str, keep_token: str | None) -> None:
    """Every other device is signed out."""
    change(connection, player, password_hash=password_hash)
    connection.execute(delete(tokens).where(tokens.c.player == player, tokens.c.hash != (keep_token or "")))


def bequeath(connection: Connection, guest: str, account: str) -> None:
    connection.execute(delete(tokens).where(tokens.c.player == guest))
    change(connection, guest, heir=account)


def idle_guests(connection: Connection, seen_before: int, limit: int) -> list[str]:
    """Guests who never moved, and never raced."""
    moved = select(games.c.id).where(games.c.player == players.c.id, games.c.version > 1).exists()
    raced = select(racers.c.race).where(racers.c.player == players.c.id).exists()
    guests = players.c.account_name.is_(None), players.c.heir.is_(None), players.c.seen_at < seen_before
    return list(connection.scalars(select(players.c.id).where(*guests, ~moved, ~raced).limit(limit)))


def erase(connection: Connection, *erased: str) -> list[str]:
    """Remove players with their solo games and standings, and return those games. Races keep a nameless entry."""
    ids = [each for player in erased for each in ids_of(connection, player)]
    solo = list(connection.scalars(select(games.c.id).where(games.c.player.in_(ids), games.c.race.is_(None))))
    delete_where(connection, events.c.stream, [GAMES.prefix + game for game in solo])
    for column in (games.c.id, results.c.game, reviews.c.game):
        delete_where(connection, column, solo)
    for player in ids:
        connection.execute(delete(events).where(starts_with(events.c.stream, f"{STANDINGS.prefix}{player}/")))
        connection.execute(delete(entries).where(starts_with(entries.c.standing, f"{player}/")))
    delete_where(connection, tokens.c.player, ids)
    nameless = dict.fromkeys(("name", "account_name", "password_hash", "heir"))
    connection.execute(update(players).where(players.c.id.in_(ids)).values(nameless))
    in_a_race = or_(*(select(table).where(table.c.player == players.c.id).exists() for table in (racers, games)))
    connection.execute(delete(players).where(players.c.id.in_(ids), ~in_a_race))
    return solo
