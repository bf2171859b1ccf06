"""Accounts, guests and their tokens."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, Table, Update, delete, insert, or_, select, update

from klondike.store.bulk import Given, Write, deleting, execute, updating
from klondike.store.database import Conflict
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
        _add_token(connection, player, token_hash)


def _add_token(connection: Connection, player: str, token_hash: str) -> None:
    connection.execute(insert(tokens), {"hash": token_hash, "player": player})


def sign_in(connection: Connection, account: Profile, token_hash: str) -> None:
    _swap_password(connection, account, account.password_hash)
    _add_token(connection, account.id, token_hash)


def _swap_password(connection: Connection, account: Profile, password_hash: str | None) -> None:
    """Conflict if the password has changed since the account was read: checking one takes a while."""
    unchanged = update(players).filter_by(id=account.id, password_hash=account.password_hash)
    if not connection.execute(unchanged.values(password_hash=password_hash)).rowcount:
        raise Conflict


def drop_token(connection: Connection, token_hash: str) -> None:
    connection.execute(delete(tokens).where(tokens.c.hash == token_hash))


def live_tokens(connection: Connection, hashes: Sequence[str]) -> set[str]:
    return set(connection.scalars(select(tokens.c.hash).where(tokens.c.hash.in_(hashes))))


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


def set_password(connection: Connection, account: Profile, password_hash: str, keep_token: str | None) -> None:
    """Every other device is signed out."""
    _swap_password(connection, account, password_hash)
    connection.execute(delete(tokens).where(tokens.c.player == account.id, tokens.c.hash != (keep_token or "")))


def bequeathing(guest: str, account: str) -> list[Write]:
    """The player before the tokens, as in `erase`. The guest may have been erased already."""
    heir = [{"id": guest, "heir": account}]
    naming = updating(players, heir)._replace(least=0)
    return [naming, Write(_pass_on_bar, players, heir), deleting(tokens.c.player, [guest])]


def _pass_on_bar(table: Table, given: Given) -> Update:
    guests = table.alias("guests")
    heirs = select(given.rows.c.heir).where(given.meets(guests.c.id), guests.c.barred)
    return update(table).where(given.lists(table.c.id, heirs)).values(barred=True)


def holding(ids: Collection[str]) -> Write:
    """Keep these players from being deleted until the commit; a Conflict if one has been."""
    return Write(_hold, players, [{"id": player} for player in ids], least=len(ids))


def _hold(table: Table, given: Given) -> Select[str]:
    return select(table.c.id).where(given.lists(table.c.id), table.c.name.is_not(None)).with_for_update(read=True)


def idle_guests(connection: Connection, seen_before: int, limit: int) -> list[str]:
    """Guests who never moved, and never raced."""
    moved = select(games.c.id).where(games.c.player == players.c.id, games.c.version > 1).exists()
    raced = select(racers.c.race).where(racers.c.player == players.c.id).exists()
    guests = players.c.account_name.is_(None), players.c.heir.is_(None), players.c.seen_at < seen_before
    return list(connection.scalars(select(players.c.id).where(*guests, ~moved, ~raced).limit(limit)))


def erase(connection: Connection, *erased: str) -> list[str]:
    """Remove players with their solo games and standings, and return those games. Races keep a nameless entry."""
    ids = [each for player in erased for each in ids_of(connection, player)]
    # Rows go before their events: an append under way has locked the row, so its event is committed by then.
    nameless = dict.fromkeys(("name", "account_name", "password_hash", "heir"))
    connection.execute(update(players).where(players.c.id.in_(ids)).values(nameless))
    solo = list(connection.scalars(select(games.c.id).where(games.c.player.in_(ids), games.c.race.is_(None))))
    for column in (games.c.id, results.c.game, reviews.c.game):
        execute(connection, deleting(column, solo))
    execute(connection, deleting(events.c.stream, [GAMES.prefix + game for game in solo]))
    for player in ids:
        connection.execute(delete(events).where(starts_with(events.c.stream, f"{STANDINGS.prefix}{player}/")))
        connection.execute(delete(entries).where(starts_with(entries.c.standing, f"{player}/")))
    execute(connection, deleting(tokens.c.player, ids))
    in_a_race = or_(*(select(table).where(table.c.player == players.c.id).exists() for table in (racers, games)))
    connection.execute(delete(players).where(players.c.id.in_(ids), ~in_a_race))
    return solo
