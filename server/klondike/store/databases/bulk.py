"""Writing many rows by one statement, whose one parameter holds them all as JSON.

`executemany` spends as long on each row's parameters as the rules spend on its move. On SQLite it also needs the
interpreter back after every row, so a commit could not go on while the event loop is busy.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import zip_longest
from typing import Any, NamedTuple, TypeAlias

import msgspec
from sqlalchemy import (
    JSON,
    Column,
    ColumnElement,
    Connection,
    Delete,
    Insert,
    Select,
    Subquery,
    Table,
    Text,
    Update,
    any_,
    bindparam,
    cast,
    delete,
    func,
    insert,
    literal_column,
    select,
    update,
)
from sqlalchemy.dialects.postgresql import array

Values: TypeAlias = dict[str, Any]
Statement: TypeAlias = Insert | Update | Delete | Select[str]


class InputRows(NamedTuple):
    """The rows in the JSON parameter, with conditions that make the database find them by an index.

    Given plain equality, PostgreSQL plans to scan a table that is small, and keeps that plan while the table grows.
    """

    rows: Subquery
    dialect: str

    def matches(self, key: ColumnElement[Any]) -> ColumnElement[bool]:
        """A condition that joins each input row to the table's row whose key is its `id`."""
        return key == (self.rows.c.id if self.dialect == "sqlite" else any_(array([self.rows.c.id])))

    def include(self, column: ColumnElement[Any]) -> ColumnElement[bool]:
        """A condition that the column's value is among the input rows, which have one value each."""
        values = select(self.rows)
        return column.in_(values) if self.dialect == "sqlite" else column == any_(func.array(values.scalar_subquery()))


Builder: TypeAlias = Callable[[Table, InputRows], Statement]


class Write(NamedTuple):
    build: Builder
    table: Table
    rows: Sequence[Values]
    least: int = 0  # The commit is a Conflict if this write finds fewer of its rows.

    @property
    def shape(self) -> tuple[Builder, Table, tuple[str, ...]]:
        """Writes of the same shape have the same SQL."""
        return self.build, self.table, tuple(self.rows[0])


def execute(connection: Connection, write: Write) -> int:
    """Returns how many rows the statement found."""
    if not write.rows:
        return 0
    result = connection.execute(
        statement(*write.shape, connection.dialect.name), {"rows": msgspec.json.encode(write.rows).decode()}
    )
    return len(result.all()) if result.returns_rows else result.rowcount


def merged(changes: Iterable[Sequence[Write]]) -> Iterator[Write]:
    """Fewer statements for changes that are independent: all their first writes, then all their second, and so on.

    Only writes of different changes are joined, so each change keeps its order. If two changes update the same row,
    the joined statement finds one row too few. That is a Conflict, and so no update is lost.
    """
    for step in zip_longest(*filter(None, changes)):
        alike: dict[tuple[Builder, Table, tuple[str, ...]], list[Write]] = {}
        for write in step:
            if write and write.rows:
                alike.setdefault(write.shape, []).append(write)
        for (build, table, _), writes in alike.items():
            yield Write(build, table, [row for each in writes for row in each.rows], sum(each.least for each in writes))


def inserting(table: Table, rows: Sequence[Values]) -> Write:
    return Write(_insert, table, rows)


def updating(table: Table, rows: Sequence[Values]) -> Write:
    """Updates each row by its `id`. It is a Conflict if one is missing."""
    return Write(_update, table, rows, least=len(rows))


def deleting(column: Column[Any], values: Iterable[str]) -> Write:
    return Write(_delete, column.table, [{column.name: value} for value in values])


def locking(table: Table, ids: Collection[str], condition: ColumnElement[bool] | None = None) -> Write:
    """Keeps these rows from changing until the commit. It is a Conflict if one is gone, or fails the condition.

    Pass the same object for the same condition, since a statement is kept for each.
    """
    return Write(_lock(condition), table, [{"id": each} for each in ids], least=len(ids))


@cache
def _lock(condition: ColumnElement[bool] | None) -> Builder:
    def build(table: Table, given: InputRows) -> Select[str]:
        # This is a join, so that a row which two changes lock is found twice.
        found = select(table.c.id).join(given.rows, given.matches(table.c.id))
        return (found if condition is None else found.where(condition)).with_for_update(read=True, of=table)

    return build


def _insert(table: Table, given: InputRows) -> Insert:
    return insert(table).from_select(given.rows.c.keys(), select(given.rows))


def _update(table: Table, given: InputRows) -> Update:
    values = {column.name: column for column in given.rows.c if column.name != "id"}
    return update(table).where(given.matches(table.c.id)).values(values)


def _delete(table: Table, given: InputRows) -> Delete:
    return delete(table).where(given.include(table.c[given.rows.c[0].name]))


@cache
def statement(build: Builder, table: Table, names: tuple[str, ...], dialect: str) -> Statement:
    rows = bindparam("rows", type_=Text)
    if dialect == "sqlite":
        # The offset keeps SQLite from merging the two selects, and so from writing each row out anew for each column.
        row = select(func.json_each(rows).table_valued("value")).limit(-1).offset(0).subquery().c.value
        given = select(*(func.json_extract(row, f"$.{name}").label(name) for name in names))
    else:
        typed = func.json_populate_recordset(literal_column(f"NULL::{table.name}"), cast(rows, JSON))
        given = select(typed.table_valued(*names))
    return build(table, InputRows(given.subquery("given"), dialect))
