"""Writing many rows by one statement, whose one parameter holds them all as JSON.

`executemany` spends as long on each row's parameters as the rules spend on its move. On SQLite it also needs the
interpreter back after every row, so a commit could not go on while the event loop is busy.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

import msgspec
from sqlalchemy import (
    JSON,
    Connection,
    Insert,
    Select,
    Table,
    Text,
    Update,
    bindparam,
    cast,
    func,
    insert,
    literal_column,
    select,
    update,
)

from klondike.store.streams import Row


def insert_rows(connection: Connection, table: Table, rows: Sequence[Row]) -> None:
    if rows:
        connection.execute(_insert(connection.dialect.name, table, tuple(rows[0])), _as_json(rows))


def update_rows(connection: Connection, table: Table, rows: Sequence[Row]) -> int:
    """Each row names its `id`. Returns how many were there to be changed."""
    if not rows:
        return 0
    statement = _update(connection.dialect.name, table, tuple(rows[0]))
    return connection.execute(statement, _as_json(rows)).rowcount


def _as_json(rows: Sequence[Row]) -> dict[str, str]:
    return {"rows": msgspec.json.encode(rows).decode()}


def _given(dialect: str, table: Table, names: tuple[str, ...]) -> Select[*tuple[Any, ...]]:
    """The rows that are in the one parameter."""
    rows = bindparam("rows", type_=Text)
    if dialect == "sqlite":
        # The offset keeps SQLite from merging the two selects, and so from writing each row out anew for each column.
        row = select(func.json_each(rows).table_valued("value")).offset(0).subquery().c.value
        return select(*(func.json_extract(row, literal_column(f"'$.{name}'")).label(name) for name in names))
    typed = func.json_populate_recordset(literal_column(f"NULL::{table.name}"), cast(rows, JSON))
    return select(typed.table_valued(*names))


@cache
def _insert(dialect: str, table: Table, names: tuple[str, ...]) -> Insert:
    return insert(table).from_select(names, _given(dialect, table, names))


@cache
def _update(dialect: str, table: Table, names: tuple[str, ...]) -> Update:
    given = _given(dialect, table, names).subquery()
    return update(table).where(table.c.id == given.c.id).values({name: given.c[name] for name in names if name != "id"})
