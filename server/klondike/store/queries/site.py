"""The site's settings, and its owner."""

from sqlalchemy import Connection, delete, func, insert, select, update

from klondike.names import Name
from klondike.store.queries import accounts, codes
from klondike.store.queries.players import LIVE, Profile, add_guest, add_token
from klondike.store.tables import instance, players, settings


def saved_settings(connection: Connection) -> dict[str, str]:
    return {row.name: row.value for row in connection.execute(select(settings))}


def save_setting(connection: Connection, name: str, value: str) -> None:
    connection.execute(delete(settings).filter_by(name=name))
    connection.execute(insert(settings), {"name": name, "value": value})


def owner(connection: Connection) -> Profile | None:
    """An owner whom the operator has barred or removed does not count."""
    row = connection.execute(select(players).where(LIVE, players.c.owner)).first()
    return Profile(*row) if row and Profile(*row).owns else None


def set_owner(connection: Connection, player: str) -> None:
    """The former owner stays a moderator."""
    connection.execute(update(players).filter_by(owner=True).values(owner=False))
    accounts.mark(connection, player, moderator=True, owner=True)
    codes.forget(connection, None, "claim")


def claim(
    connection: Connection, code_hash: str, player: str, account: tuple[Name, str] | None, token_hash: str, now: int
) -> None:
    """`account` is the name and the password's hash of a player who is a guest so far, or who is new."""
    codes.spend(connection, code_hash, now)
    if account:
        if not connection.scalar(select(players.c.id).filter_by(id=player)):
            add_guest(connection, player, account[0].shown, None, now)
        accounts.register(connection, player, *account)
    set_owner(connection, player)
    add_token(connection, player, token_hash)


def size(connection: Connection) -> int:
    """The database's size in bytes."""
    if connection.dialect.name == "postgresql":
        return int(connection.scalar(select(func.pg_database_size(func.current_database()))) or 0)
    pages = connection.exec_driver_sql("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    return int(pages.scalar_one())


def dumped_at(connection: Connection) -> int | None:
    moment: int | None = connection.scalar(select(instance.c.dumped_at))
    return moment
