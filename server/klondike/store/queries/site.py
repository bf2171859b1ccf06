"""The site's settings, and its owner."""

from sqlalchemy import Connection, delete, insert, select

from klondike.store.tables import settings


def saved_settings(connection: Connection) -> dict[str, str]:
    return {row.name: row.value for row in connection.execute(select(settings))}


def save_setting(connection: Connection, name: str, value: str) -> None:
    connection.execute(delete(settings).filter_by(name=name))
    connection.execute(insert(settings), {"name": name, "value": value})
