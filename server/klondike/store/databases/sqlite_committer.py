"""`in_order` straight on SQLite's driver, since through SQLAlchemy a small commit takes half as much CPU again.

After each statement the writer's thread must win the interpreter back from the event loop, which under load takes
longer than the statement. So the usual commit is one statement: a row for a view, whose trigger makes the writes.
"""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy.dialects import sqlite

from klondike.store.databases.base import Conflict, translated
from klondike.store.databases.bulk import Shape, Write

MAX_VIEWS = 100  # One for each sequence of shapes. The usual ones come early, and the rest can do without.

_DIALECT = sqlite.dialect()


class Committer:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self._views: dict[tuple[Shape, ...], str] = {}

    def commit(self, writes: Sequence[Write]) -> None:
        writes = [write for write in writes if write.rows]
        shapes = tuple(write.shape for write in writes)
        if shapes in self._views or (len(self._views) < MAX_VIEWS and _fit_for_a_trigger(shapes)):
            values = [value for write in writes for value in (write.parameter, write.least)]
            with suppress(sqlite3.IntegrityError):  # Nothing is written then, and one by one tells what failed first.
                self.connection.execute(self._views.get(shapes) or self._define(shapes), values)
                return
        self._one_by_one(writes)

    def _one_by_one(self, writes: Sequence[Write]) -> None:
        with translated(sqlite3.IntegrityError), self.connection:
            self.connection.execute("BEGIN IMMEDIATE")
            for write in writes:
                cursor = self.connection.execute(write.shape.sql(_DIALECT, "?"), [write.parameter])
                if (len(cursor.fetchall()) if cursor.description else cursor.rowcount) < write.least:
                    raise Conflict

    def _define(self, shapes: tuple[Shape, ...]) -> str:
        """Returns the statement that takes each write's rows, and how many it must find."""
        view = f"in_order_{len(self._views)}"
        columns = [f"NULL AS {name}_{nth}" for nth in range(len(shapes)) for name in ("rows", "least")]
        steps = [_step(shape, nth) for nth, shape in enumerate(shapes)]
        self.connection.executescript(f"""
            DROP VIEW IF EXISTS temp.{view};
            CREATE TEMP VIEW {view} AS SELECT {", ".join(columns)};
            CREATE TEMP TRIGGER {view} INSTEAD OF INSERT ON {view} BEGIN {" ".join(steps)} END;
        """)
        return self._views.setdefault(shapes, f"INSERT INTO {view} VALUES ({', '.join('?' * len(columns))})")


def _fit_for_a_trigger(shapes: Sequence[Shape]) -> bool:
    """Foreign keys are checked only when the whole trigger has run, so no write must mend one that another broke."""
    return bool(shapes) and sum(map(_touches_a_foreign_key, shapes)) <= 1


def _touches_a_foreign_key(shape: Shape) -> bool:
    sql, table = shape.sql(_DIALECT, "?"), shape.table
    keys = [key for each in table.metadata.tables.values() for key in each.foreign_keys]
    ends = {end.name for key in keys for end in (key.parent, key.column) if end.table is table}
    return not sql.startswith("SELECT") and bool(ends if sql.startswith("DELETE") else ends & {*shape.names})


def _step(shape: Shape, nth: int) -> str:
    sql = shape.sql(_DIALECT, f"NEW.rows_{nth}")
    change, found = ("", f"(SELECT count(*) FROM ({sql}))") if sql.startswith("SELECT") else (f"{sql};", "changes()")
    return f"{change} SELECT RAISE(ABORT, 'a row has gone') WHERE {found} < NEW.least_{nth};"
