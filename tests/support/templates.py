"""Databases that are migrated once, and copied for each test."""

import secrets
import shutil
import sqlite3
from contextlib import closing
from runpy import run_path

from alembic.migration import MigrationContext
from alembic.operations import Operations

from klondike.runtime.context import wall_clock
from klondike.shipped import shipped
from klondike.store import Store
from klondike.store.databases import database_at
from tests.support.postgres import sql


async def migrate(url):
    await (await Store.open(database_at(url, 30))).close()


def copy_sqlite(template, path):
    shutil.copy(template, path)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("PRAGMA synchronous=OFF")
        connection.execute("UPDATE instance SET secret = ?, founded_at = ?", _founding())


async def copy_postgres(cluster, template):
    url = await cluster.new_database(template)
    await sql(url, "UPDATE instance SET secret = $1, founded_at = $2", *_founding())
    return url


def _founding():
    """Each copy is a server of its own, with its own daily deals."""
    return secrets.token_bytes(32), wall_clock()


def fill_in_names(connection):
    """The step of migration 0008 that completes the accounts of the first release."""
    migration = run_path(str(shipped("migrations") / "versions" / "0008_one_kind_of_contest.py"))
    with Operations.context(MigrationContext.configure(connection)):
        migration["fill_in_names"]()
