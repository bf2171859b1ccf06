"""`check` and `backup`, on files that are damaged, old or read-only."""

import asyncio
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from klondike.cli.databases import database_for
from klondike.errors import Damaged, NotFound, Unavailable
from klondike.store import Store
from klondike.store.databases import database_at
from klondike.store.upkeep import files
from tests.store.upkeep import released
from tests.support.damage import garbling, ruin
from tests.support.economies import BACK_UP_AND_MIGRATE
from tests.support.servers import ENVIRONMENT, PROGRAM, klondike

pytestmark = pytest.mark.unmigrated

# Without these, root is bound by permissions like any other user.
UNPRIVILEGED = ["setpriv", "--bounding-set=-dac_override,-fowner", "--inh-caps=-all"] * (os.geteuid() == 0)


def quietly(done, total):
    pass


def contents(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir()}


@pytest.fixture
async def old(sqlite_url, tmp_path):
    await released.restore(sqlite_url)
    return tmp_path / "klondike.db"


@pytest.fixture
async def current(old, sqlite_url):
    await (await Store.open(database_at(sqlite_url))).close()
    return old


@pytest.mark.parametrize(("age", "beside"), [("old", []), ("current", ["-wal"]), ("current", ["-wal", "-shm"])])
async def test_a_read_only_file_in_a_read_only_folder(old, sqlite_url, tmp_path, age, beside):
    if age == "current":
        await (await Store.open(database_at(sqlite_url))).close()
    (folder := tmp_path / "read only? #1").mkdir()
    with closing(sqlite3.connect(old, isolation_level=None)) as live:
        live.execute("UPDATE instance SET probed_at = 7")  # So far, only in the -wal.
        for end in ["", *beside]:
            shutil.copy(f"{old}{end}", folder)
    for each in [*folder.iterdir(), folder]:
        each.chmod(0o500)
    before = contents(folder)

    def run(*command):
        return subprocess.run([*UNPRIVILEGED, *map(str, command)], capture_output=True, text=True, env=ENVIRONMENT)

    assert run("touch", folder / "file").returncode
    database, copy = ["--database", folder / "klondike.db"], tmp_path / "copy.db"
    runs = (asyncio.to_thread(run, PROGRAM, *command, *database) for command in (["check"], ["backup", copy]))
    assert [(each.returncode, each.stderr) for each in await asyncio.gather(*runs)] == [(0, "")] * 2
    assert contents(folder) == before
    with closing(sqlite3.connect(copy)) as saved:
        assert (saved.execute("SELECT probed_at FROM instance").fetchone() == (7,)) == bool(beside)


async def test_a_check_leaves_an_older_file_and_its_folder_as_they_were(old, tmp_path):
    before = contents(tmp_path)
    report = files.check(old, quietly)
    assert (report.streams, report.faults, contents(tmp_path)) == (46, [], before)


async def test_a_file_that_is_written_to_without_a_lock_gets_no_verdict(current):
    with pytest.raises(Unavailable, match="changed while"):
        files.check(current, lambda done, total: os.utime(current, (0, 0)))


async def test_a_ruined_page_fails_every_command(current, sqlite_url, tmp_path):
    ruin(current, "tokens")
    for command in (["check"], ["backup", tmp_path / "copy.db"], ["rebuild"]):
        run = await klondike(*command, "--database", sqlite_url)
        assert (run.returncode, run.stdout, "image is malformed" in run.stderr) == (1, "", True)
    assert list(tmp_path.iterdir()) == [current]


async def test_a_corrupt_older_file_is_not_migrated(old, sqlite_url, tmp_path, monkeypatch):
    monkeypatch.setattr("klondike.store.upkeep.shelf.back_up_and_migrate", BACK_UP_AND_MIGRATE)
    ruin(old, "reviews")
    assert files.check(old, quietly).corrupt
    with pytest.raises(Damaged, match="corrupt"):
        await Store.open(database_at(sqlite_url))
    assert list((tmp_path / "klondike-backups").iterdir()) == []


async def test_a_backup_with_a_damaged_stream_is_kept_but_not_called_good(current, sqlite_url, tmp_path):
    with closing(sqlite3.connect(current, isolation_level=None)) as database:
        database.execute(garbling("player/%/5"))
    run = await klondike("backup", copy := tmp_path / "copy.db", "--database", sqlite_url)
    assert (run.returncode, run.stdout, copy.exists()) == (1, "", True)
    assert "/5 is damaged at event 1" in run.stderr


def test_an_empty_file_is_served_with_a_warning_and_never_backed_up(sqlite_url, tmp_path, caplog):
    database_for(sqlite_url, create=True)
    assert "was empty" not in caplog.text
    database_for(sqlite_url, create=True)
    assert "was empty" in caplog.text
    with pytest.raises(NotFound, match="not one of Klondike's"):
        files.back_up(tmp_path / "klondike.db", tmp_path / "copy.db", quietly)
    assert list(contents(tmp_path)) == ["klondike.db"]
