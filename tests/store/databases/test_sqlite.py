"""What is particular to SQLite."""

import asyncio
import sqlite3

import pytest
from sqlalchemy import text

from klondike.errors import BadRequest, Unavailable
from klondike.store.databases import database_at
from klondike.store.databases.base import Conflict, Fault
from klondike.store.databases.bulk import inserting
from klondike.store.tables import tokens
from tests.support.boards import dealt


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


def test_an_old_library_is_refused(sqlite_url, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 32, 3))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.32.3")
    with pytest.raises(Unavailable, match=r"needs SQLite 3\.33 or later.* has 3\.32\.3"):
        database_at(sqlite_url)


async def test_commits_are_flushed_to_the_disk_itself(store):
    await store.log.append(dealt())
    for pragma, value in (("PRAGMA synchronous", 2), ("PRAGMA fullfsync", 1)):
        assert await store.write(lambda connection, query: connection.scalar(query), text(pragma)) == value


@pytest.mark.parametrize(("player", "broken"), [("nobody", "FOREIGN KEY"), (None, "NOT NULL")])
async def test_a_broken_constraint_is_a_fault_of_that_change_alone(store, player, broken):
    faulty, gone, sound = await asyncio.gather(
        store.log.append(dealt(id="faulty"), also=[inserting(tokens, [{"hash": "hash", "player": player}])]),
        store.log.append(dealt(id="gone", player="deleted")),
        store.log.append(dealt(id="sound")),
        return_exceptions=True,
    )
    assert (type(faulty), type(gone), sound) == (Fault, Conflict, None)
    assert broken in str(faulty)
    assert await store.is_healthy()


@pytest.mark.parametrize(
    ("given", "path"),
    [
        ("games.db", "games.db"),
        ("what? 100%41.db", "what? 100%41.db"),
        ("~/games.db", "/home/ann/games.db"),
        ("sqlite:///~/games.db", "/home/ann/games.db"),
        ("sqlite:///k.db?timeout=20", "k.db"),
        ("sqlite+aiosqlite:////srv/my%20games.db?cache=shared", "/srv/my games.db"),
    ],
)
def test_a_file_is_named_by_its_path_or_a_url(given, path, monkeypatch, caplog):
    monkeypatch.setenv("HOME", "/home/ann")
    assert str(database_at(given).path) == path
    assert ("ignored: cache" in caplog.text) == ("cache" in given)


@pytest.mark.parametrize(
    "given",
    [
        "sqlite://k.db",
        "sqlite:k.db",
        ":memory:",
        "sqlite:///:memory:",
        "postgres:/db",
        "host=db user=ann",
        " ",
        "sqlite:///k.db?timeout=soon",
    ],
)
def test_a_mistyped_url_is_not_taken_for_a_path(given):
    with pytest.raises(BadRequest):
        database_at(given)
