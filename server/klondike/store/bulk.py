"""Writing many rows by one statement with a fixed text.

`executemany` spends as long on each row's parameters as the rules spend on its move. On SQLite it also needs the
interpreter back after every row, so a commit could not go on while the event loop is busy.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

import msgspec
from sqlalchemy import (
    ARRAY,
    Connection,
    Insert,
    Select,
    Table,
    Text,
    Update,
    bindparam,
    func,
    insert,
    literal_column,
    select,
    update,
)

from klondike.store.streams import Row


def insert_rows(connection: Connection, table: Table, rows: Sequence[Row]) -> None:
    if rows:
        connection.execute(_insert(connection.dialect.name, table, tuple(rows[0])), _parameters(connection, rows))


def update_rows(connection: Connection, table: Table, rows: Sequence[Row]) -> int:
    """Each row names its `id`. Returns how many were there to be changed."""
    if not rows:
        return 0
    statement = _update(connection.dialect.name, table, tuple(rows[0]))
    return connection.execute(statement, _parameters(connection, rows)).rowcount


def _parameters(connection: Connection, rows: Sequence[Row]) -> dict[str, Any]:
    if connection.dialect.name == "sqlite":
        return {"rows": msgspec.json.encode(rows).decode()}
    return {f"each_{name}": [row[name] for row in rows] for name in rows[0]}


def _given(dialect: str, table: Table, names: tuple[str, ...]) -> Select[*tuple[Any, ...]]:
    """The rows that are in the parameters: as JSON on SQLite, and as an array per column on PostgreSQL."""
    if dialect == "sqlite":
        row = func.json_each(bindparam("rows", type_=Text)).table_valued("value").c.value
        return select(*(func.json_extract(row, literal_column(f"'$.{name}'")).label(name) for name in names))
    arrays = {name: bindparam(f"each_{name}", type_=ARRAY(type(table.c[name].type)())) for name in names}
    return select(*(func.unnest(array).label(name) for name, array in arrays.items()))


@cache
def _insert(dialect: str, table: Table, names: tuple[str, ...]) -> Insert:
    return insert(table).from_select(names, _given(dialect, table, names))


@cache
def _update(dialect: str, table: Table, names: tuple[str, ...]) -> Update:
    given = _given(dialect, table, names).subquery()
    return update(table).where(table.c.id == given.c.id).values({name: given.c[name] for name in names if name != "id"})
