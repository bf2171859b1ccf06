"""Which automatic backups are kept."""

from pathlib import Path

import pytest

from klondike.store.databases.sqlite import Sqlite
from klondike.store.upkeep import shelf
from klondike.store.upkeep.shelf import Backup, NoRoom, Shelf, surplus
from tests.support.nodes import DAY


def made(day, reason="daily", sound=True):
    return Backup(round(day * DAY), Path(f"{day}-{reason}"), 1, reason, "0001", sound)


def test_a_week_is_kept_however_often_the_owner_backs_up_and_however_long_the_site_was_off():
    week = [made(day) for day in range(100, 93, -1)]
    assert surplus(week, 1000 * DAY) == []
    assert surplus([made(100.6), made(100.5), *week], 101 * DAY) == [made(100.5), made(100)]
    assert surplus([made(101), *week], 101 * DAY) == [made(94)]


def test_the_backup_from_before_an_upgrade_is_kept_for_thirty_days():
    backups = [made(100), made(71, "upgrade"), made(70, "upgrade")]
    assert surplus(backups, 100 * DAY) == [made(70, "upgrade")]


def test_backups_with_faults_never_push_the_last_sound_one_out():
    flawed = [made(day, sound=False) for day in range(100, 92, -1)]
    assert surplus([*flawed, made(2), made(1)], 100 * DAY) == [flawed[-1], made(1)]


async def test_old_backups_make_room_only_if_that_is_enough(sqlite_url, tmp_path, monkeypatch):
    backups = Shelf(Sqlite(tmp_path / "klondike.db", 1))
    backups.folder.mkdir()
    files = [backups.folder / f"2020-01-0{day}-040000-daily-0001.db" for day in (1, 2, 3)]
    for file in (*files, foreign := backups.folder / "my own.db"):
        file.write_bytes(bytes(100))
    needed = (tmp_path / "klondike.db").stat().st_size + shelf.RESERVE

    monkeypatch.setattr(backups, "_free", lambda: needed - 201)
    with pytest.raises(NoRoom):
        backups.copy()
    assert set(backups.folder.iterdir()) == {*files, foreign}
    monkeypatch.setattr(backups, "_free", lambda: needed - 100)
    backups.copy()
    assert set(backups.folder.iterdir()) == {*files[1:], foreign, backups.partial}

    free = iter([needed, 0])
    monkeypatch.setattr(backups, "_free", lambda: next(free))
    with pytest.raises(NoRoom, match="filled up"):
        backups.copy()
