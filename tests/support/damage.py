"""Doing harm to a test's database."""

import sqlite3
from contextlib import closing

from tests.support.postgres import sql


async def tamper(server, *statements):
    """Behind the back of a `LocalServer` and of the foreign keys. The server then forgets what it had read."""
    for statement in statements:
        if server.database.startswith("postgres"):
            await sql(f"{server.database}?session_replication_role=replica", statement)
        else:
            with closing(sqlite3.connect(server.store.database.name, isolation_level=None)) as database:
                database.execute(statement)
    server.forget()


def garbling(stream):
    """`stream` is a pattern for LIKE."""
    return f"UPDATE events SET body = '{{' WHERE stream LIKE '{stream}' AND version = 1"


def cutting(stream):
    """Here and in `losing`, `stream` is an expression in SQL."""
    last = f"(SELECT max(version) FROM events WHERE stream = {stream})"
    return f"DELETE FROM events WHERE stream = {stream} AND version = {last}"


def losing(stream):
    return f"DELETE FROM events WHERE stream = {stream}"


def ruin(path, name):
    """Blanks the first page of a table or an index, in a SQLite file that nobody has open."""
    with closing(sqlite3.connect(path)) as database:
        (size,) = database.execute("PRAGMA page_size").fetchone()
        (page,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name]).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
