"""The daily backup of a running site, and its download."""

import asyncio
import sqlite3
import threading
from contextlib import closing
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from klondike.features.site.backups import RETRY_MS
from klondike.store import damage
from klondike.store.upkeep import files, shelf
from tests.support.moderators import PASSWORD, owner_of
from tests.support.nodes import DAY
from tests.support.servers import eventually, fetch


async def look(server):
    """As the node does every minute. Returns the backups that there are afterwards."""
    backups = server.node.site.backups
    await backups.make_if_due()
    await eventually(lambda: not backups.running, 120)
    return await backups.listed()


async def problems(owner):
    return [each for each in (await owner.ask("owner_site"))["health"]["problems"] if each != "slow_solver"]


def change(server, statement):
    with closing(sqlite3.connect(server.store.database.path, isolation_level=None)) as connection:
        connection.execute(statement)


@pytest.fixture(autouse=True)
def _no_earlier_damage(monkeypatch):
    """The record of damage belongs to the process, which other tests share."""
    monkeypatch.setattr(damage, "_reported", {})


@pytest.fixture
def slow_copy(monkeypatch):
    """The copy waits after its first page until `go` is set."""
    begun, go, sync = threading.Event(), threading.Event(), files.sync

    def waiting(path):
        begun.set()
        assert go.wait(60)
        sync(path)

    monkeypatch.setattr(files, "STEP_PAGES", 1)
    monkeypatch.setattr(files, "sync", waiting)
    yield begun, go
    go.set()


async def test_moves_go_on_during_a_backup_which_holds_the_moment_that_it_began(local, slow_copy):
    (begun, go), owner = slow_copy, await owner_of(local)
    view = await owner.game(80, "draw")
    await owner.ask("owner_back_up")
    await eventually(begun.is_set)
    await owner.play(view, "draw", "draw")
    assert (await owner.ask("owner_site"))["health"]["backing_up"]
    go.set()
    (backup,) = await look(local)
    assert [each.stat().st_mode & 0o777 for each in (backup.path, backup.path.parent)] == [0o600, 0o700]
    assert list(backup.path.parent.iterdir()) == [backup.path]
    with closing(sqlite3.connect(backup.path)) as copy:
        assert copy.execute("SELECT version FROM games").fetchall() == [(2,)]
    assert backup.sound
    assert await problems(owner) == []


async def test_a_node_that_stops_leaves_no_half_of_a_backup(local, slow_copy):
    (begun, go), backups = slow_copy, local.node.site.backups
    backups.begin()
    await eventually(begun.is_set)
    stopping = asyncio.create_task(local.node.context.tasks.stop())
    await asyncio.sleep(0)
    go.set()
    await stopping
    assert list(backups.shelf.folder.iterdir()) == []


async def test_a_backup_is_due_at_four_in_the_sites_time_zone(start_local, monkeypatch):
    server, tokyo, year = await start_local(time_zone="Asia/Tokyo"), ZoneInfo("Asia/Tokyo"), datetime.now(UTC).year + 1
    backups, begun = server.node.site.backups, []
    backups.shelf.folder.mkdir()
    (backups.shelf.folder / f"{year}-06-01-030000-daily-0001.db").touch()  # Noon in Tokyo.
    monkeypatch.setattr(backups, "begin", lambda: begun.append(True))
    for hour, minute, due in (3, 59, []), (4, 1, [True]):
        server.skip_to(datetime(year, 6, 2, hour, minute, tzinfo=tokyo))
        await backups.make_if_due()
        assert begun == due


async def test_a_damaged_game_is_reported_and_stops_no_backup(local):
    owner = await owner_of(local)
    await owner.game(80, "draw", "draw")
    local.ahead_ms += 3 * DAY
    assert await problems(owner) == ["no_recent_backup"]
    change(local, "DELETE FROM events WHERE stream LIKE 'game/%' AND version = 2")
    (backup,) = await look(local)
    assert not backup.sound
    assert await problems(owner) == ["damage"]


async def test_without_room_nothing_is_written_and_the_owner_is_told(local, monkeypatch):
    owner = await owner_of(local)
    with monkeypatch.context() as patches:
        patches.setattr(shelf, "RESERVE", 2**60)
        assert await look(local) == []
    assert list(local.node.site.backups.shelf.folder.iterdir()) == []
    assert "no_room" in await problems(owner)
    assert await look(local) == []
    local.ahead_ms += RETRY_MS
    assert len(await look(local)) == 1
    assert "no_room" not in await problems(owner)


async def test_a_download_needs_the_password_streams_and_works_once(start_local):
    server = await start_local(public_url="https://example.org/cards")
    owner, folder = await owner_of(server), server.node.site.backups.shelf.folder
    await owner.refused("not_found", "owner_download", password=PASSWORD)
    folder.mkdir()
    (file := folder / "2020-01-01-040000-daily-0001.db").write_bytes(content := bytes(range(256)) * 80_000)
    await owner.refused("forbidden", "owner_download", password="a wrong guess")
    await owner.refused("not_found", "owner_download", password=PASSWORD, backup="../klondike.db")

    async def ticket():
        return "/cards" + (await owner.ask("owner_download", password=PASSWORD, backup=file.name))["path"]

    path = await ticket()
    assert (await fetch(server.port, path, "HEAD")).status == 405
    status, headers, body = await fetch(server.port, path)
    assert (status, body == content, int(headers["content-length"])) == (200, True, len(content))
    assert (headers["cache-control"], file.name in headers["content-disposition"]) == ("no-store", True)
    for dead in path, f"/cards/download/{file.name}", "/cards/download/":
        assert (await fetch(server.port, dead)).status == 404
    assert (await owner.ask("mod_log"))["acts"][0]["act"] == "download_backup"

    # A reader who stalls and then hangs up harms nothing.
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(f"GET {await ticket()} HTTP/1.1\r\nHost: example.org\r\n\r\n".encode())
    assert b"200" in await reader.readline()
    path = await ticket()
    writer.transport.abort()
    await owner.ask("sign_out")
    assert (await fetch(server.port, path)).status == 404
