"""Filling a database in bulk, with SQL that both kinds understand."""

from klondike.runtime.ids import LETTERS
from klondike.store import Store
from klondike.store.databases import database_at
from klondike.store.streams.games import games, results
from klondike.store.tables import events


def series(first, last):
    """A table `n` of the numbers `i`."""
    return f"WITH RECURSIVE n(i) AS (SELECT CAST({first} AS BIGINT) UNION ALL SELECT i + 1 FROM n WHERE i < {last})"


def scattered(number):
    """An id for a number, spread among the real ones as a random id would be."""
    letters = (
        f"substr('{LETTERS}', CAST(({number}) / {len(LETTERS) ** place} % {len(LETTERS)} AS INTEGER) + 1, 1)"
        for place in range(3)
    )
    return f"({' || '.join(letters)} || ({number}))"


def copied_games(game, first, last):
    """Statements that copy a real game, with its results, once for each number."""

    def copy(table, key, prefix=""):
        rest = ", ".join(column.name for column in table.c if column.name != key)
        return f"""{series(first, last)} INSERT INTO {table.name} ({key}, {rest})
            SELECT '{prefix}' || {scattered("i")}, {rest}
            FROM n CROSS JOIN {table.name} WHERE {key} = '{prefix}{game}'"""

    return [copy(events, "stream", "game/"), copy(games, "id"), copy(results, "game")]


async def seed(url, *statements):
    store = await Store.open(database_at(url, 600))
    on_sqlite = url.startswith("sqlite")

    def run(connection, statement):
        if on_sqlite:
            connection.exec_driver_sql("PRAGMA cache_size = -2000000")
        connection.exec_driver_sql(statement)

    for statement in statements:
        await store.write(run, statement)
    if not on_sqlite:  # As autovacuum and the checkpointer would have, on a database that grew by itself.
        for statement in ("VACUUM ANALYZE", "CHECKPOINT"):
            await store.read(run, statement)
    await store.close()
