"""`klondike restore`, and what goes wrong without it."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from klondike.errors import Refusal
from klondike.store.upkeep import files
from klondike.store.upkeep.restore import restore
from tests.cli.test_data import output
from tests.cli.test_serve import complaint
from tests.cli.test_upkeep import contents, quietly
from tests.store.upkeep import released
from tests.support.damage import garbling, ruin
from tests.support.servers import klondike


async def names(database):
    return {name for name in ("Ann", "Bob") if name in (await output("players", "--database", database)).split()}


def change(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(statement)


@pytest.fixture
async def backup(tmp_path):
    """An older release's, in a folder of its own."""
    (folder := tmp_path / "backups").mkdir()
    await released.restore(f"sqlite:///{tmp_path}/released.db")
    files.back_up(tmp_path / "released.db", folder / "backup.db", quietly)
    return folder / "backup.db"


async def test_after_a_kill_a_backup_is_restored_and_one_that_is_copied_is_refused(start_server, tmp_path):
    server, path, backup = await start_server(), tmp_path / "klondike.db", tmp_path / "backup.db"
    await (await server.client()).ask("rename", name="Ann")
    await output("backup", backup, "--database", path)
    await (await server.client()).ask("rename", name="Bob")
    assert "A server is using" in complaint(await klondike("restore", backup, "--database", path))
    await server.kill()

    said = await output("restore", backup, "--database", path)
    (kept,) = tmp_path.glob("klondike.replaced-*.db")
    assert str(kept) in said
    assert [await names(path), await names(kept)] == [{"Ann"}, {"Ann", "Bob"}]

    await (await (await server.start()).client()).ask("rename", name="Bob")
    await server.kill()
    shutil.copy(backup, path)
    for command in ["serve", "--port", "0"], ["check"], ["players"]:
        assert f"{path}-wal" in complaint(await klondike(*command, "--database", path))
    await output("restore", backup, "--database", path)
    assert await names(path) == {"Ann"}


@pytest.mark.parametrize("before", [None, b"no database" * 1000], ids=["missing", "corrupt"])
def test_the_database_may_be_missing_or_corrupt(backup, tmp_path, before):
    path = tmp_path / "new" / "games.db"
    if before:
        path.parent.mkdir()
        path.write_bytes(before)
    _, restored, kept = restore(backup, path, quietly)
    assert (restored, kept and kept.read_bytes(), path.stat().st_mode & 0o777) == (True, before, 0o600)
    report = files.check(path, quietly)
    assert (report.streams, report.faults) == (46, [])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda backup: ruin(backup, "reviews"), "Nothing was restored"),
        (lambda backup: change(backup, garbling("player/%/5")), "--accept-faults"),
        (lambda backup: change(backup, "UPDATE alembic_version SET version_num = '9999'"), "newer release"),
        (lambda backup: backup.write_text("my notes\n" * 100), "not a database"),
        (lambda backup: backup.write_text(""), "not one of Klondike's"),
        (Path.unlink, "backup.db"),
    ],
)
async def test_a_bad_backup_changes_nothing(backup, tmp_path, spoil, cause):
    (path := tmp_path / "site" / "games.db").parent.mkdir()
    path.write_text("the database")
    spoil(backup)
    run = await klondike("restore", backup, "--database", path)
    assert (run.returncode, cause in run.stderr) == (1, True), run.stderr
    assert {name: held for name, held in contents(path.parent).items() if held} == {"games.db": b"the database"}


async def test_a_backup_with_a_damaged_game_is_restored_on_request(backup, tmp_path):
    change(backup, garbling("player/%/5"))
    run = await klondike("restore", backup, "--accept-faults", "--database", path := tmp_path / "games.db")
    assert (run.returncode, "Faults: " in run.stdout) == (0, True)
    assert files.check(path, quietly).streams == 46


def test_a_database_is_not_its_own_backup(backup):
    with pytest.raises(Refusal, match="the database itself"):
        restore(backup, backup, quietly)
