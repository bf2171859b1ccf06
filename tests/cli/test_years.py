"""What a host meets over the years: claiming the site, an upgrade, going back, and losing the database."""

import re
import shlex
import sqlite3
from contextlib import closing

import pytest

from klondike.errors import Unavailable
from klondike.store import Store
from klondike.store.databases import database_at
from klondike.store.upkeep import shelf
from tests.store.upkeep import released
from tests.support.economies import BACK_UP_AND_MIGRATE
from tests.support.moderators import PASSWORD, account
from tests.support.servers import eventually, klondike


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


async def test_the_link_is_printed_until_the_site_has_an_owner(start_server):
    server = await start_server(None, "--public-url", "https://cards.example.org")
    link = await eventually(lambda: re.search(r"https://cards\.example\.org/claim/(\w+)\n", server.log.read_text()))
    await (await server.client()).ask("claim", code=link[1], name="Olga", password=PASSWORD)
    ann = await account(server, "Ann")
    assert (
        await klondike("moderators", "owner", "Ann", "--database", server.database)
    ).stdout == "Ann owns the site.\n"
    await ann.closed()
    await server.stop()
    await (await (await server.start()).client(ann.token)).ask("owner_site")
    assert server.log.read_text().count("/claim/") == 1

    printed = (await klondike("players", "reset-code", "Ann", "--database", server.database)).stdout
    code = re.search(r"code (\S+)", printed)[1]
    assert (await (await server.client()).ask("recover", name="Ann", code=code, new_password=PASSWORD))["owner"]


@pytest.mark.unmigrated
async def test_an_upgrade_is_backed_up_first_and_that_backup_is_the_way_back(sqlite_url, tmp_path, monkeypatch):
    monkeypatch.setattr(shelf, "back_up_and_migrate", BACK_UP_AND_MIGRATE)
    path, revision = tmp_path / "klondike.db", "SELECT version_num FROM alembic_version"
    await released.restore(sqlite_url, "412da3b")
    with monkeypatch.context() as patches:
        patches.setattr(shelf, "RESERVE", 2**60)
        with pytest.raises(Unavailable, match=r"not upgraded.*more room.*--backups off"):
            await Store.open(database_at(sqlite_url, 30))
    assert run_sql(path, revision) == [("0006",)]
    for _ in range(2):
        await (await Store.open(database_at(sqlite_url, 30))).close()
    (backup,) = (tmp_path / "klondike-backups").iterdir()
    assert run_sql(backup, revision) == [("0006",)] != run_sql(path, revision)

    run_sql(path, "UPDATE alembic_version SET version_num = '9999'")
    (newer := backup.with_name("2999-01-01-040000-daily-9999.db")).touch()
    refusal = (await klondike("serve", "--port", "0", "--database", path)).stderr
    assert "newer release" in refusal
    _, *command = shlex.split(re.search("`(.*)`", refusal)[1])
    assert command == ["restore", str(backup), "--database", str(path)]

    newer.unlink()
    path.unlink()
    refusal = (await klondike("serve", "--port", "0", "--database", path)).stderr
    assert not path.exists()
    restored = await klondike(*shlex.split(re.search("`klondike (.*)`", refusal)[1]))
    assert restored.returncode == 0, restored.stderr
    assert run_sql(path, "SELECT * FROM events") == run_sql(backup, "SELECT * FROM events")


@pytest.mark.unmigrated
async def test_a_new_database_and_a_host_who_declines_get_no_backup(sqlite_url, tmp_path, monkeypatch):
    monkeypatch.setattr(shelf, "back_up_and_migrate", BACK_UP_AND_MIGRATE)
    await (await Store.open(database_at(f"sqlite:///{tmp_path}/new.db", 30))).close()
    await released.restore(sqlite_url)
    await (await Store.open(database_at(sqlite_url, 30), backs_up=False)).close()
    assert not list(tmp_path.glob("*-backups"))
    assert "no backup in" in (await klondike("restore", "--database", sqlite_url)).stderr
