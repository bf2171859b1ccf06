"""Inserting many rows by one statement with a fixed text.

`executemany` spends as long on each row's parameters as the rules spend on its move. On SQLite it also needs the
interpreter back after every row, so a commit could not go on while the event loop is busy.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

import msgspec
from sqlalchemy import ARRAY, Connection, Insert, Table, Text, bindparam, func, literal_column, select, true
from sqlalchemy.dialects import sqlite

from klondike.store.streams import Row


def insert_rows(connection: Connection, table: Table, rows: Sequence[Row], updating: tuple[str, ...] = ()) -> None:
    """Each row has every column. With `updating`, a row whose key is there already changes those columns instead."""
    if not rows:
        return
    dialect = connection.dialect.name
    if dialect == "sqlite":
        parameters: dict[str, Any] = {"rows": msgspec.json.encode(rows).decode()}
    else:
        parameters = {f"each_{name}": [row[name] for row in rows] for name in rows[0]}
    connection.execute(_statement(dialect, table, updating), parameters)


@cache
def _statement(dialect: str, table: Table, updating: tuple[str, ...]) -> Insert:
    statement: Any
    if dialect == "sqlite":
        rows = func.json_each(bindparam("rows", type_=Text)).table_valued("value")
        fields = (func.json_extract(rows.c.value, literal_column(f"'$.{column.name}'")) for column in table.c)
        # Without a WHERE, SQLite would read ON CONFLICT as part of a join.
        statement = sqlite.insert(table).from_select(table.c.keys(), select(*fields).where(true()))
    else:
        from sqlalchemy.dialects import postgresql

        arrays = (bindparam(f"each_{column.name}", type_=ARRAY(type(column.type)())) for column in table.c)
        statement = postgresql.insert(table).from_select(table.c.keys(), select(*map(func.unnest, arrays)))
    if updating:
        changes = {name: statement.excluded[name] for name in updating}
        statement = statement.on_conflict_do_update(index_elements=table.primary_key, set_=changes)
    inserting: Insert = statement
    return inserting
