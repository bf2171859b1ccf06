"""The server's own end, and the database's."""

import asyncio
import random
import signal
import sqlite3
from contextlib import closing, suppress

import asyncpg
import pytest
from sqlalchemy import event
from websockets.exceptions import ConnectionClosed

from klondike import store
from klondike.store.databases import database_at
from tests.store.upkeep import released
from tests.support.boards import any_legal
from tests.support.client import playing
from tests.support.damage import ruin
from tests.support.postgres import Cluster
from tests.support.servers import eventually, fetch, is_healthy, klondike


class Player:
    """Plays quickly, and knows what was acknowledged and what was not answered."""

    def __init__(self, client, view):
        self.client, self.view, self.chance = client, view, random.Random(view["deal"])

    async def play_until_cut_off(self):
        with suppress(ConnectionError, ConnectionClosed):
            while True:
                await asyncio.sleep(self.chance.random() / 100)
                self.pending = {
                    "id": f"{self.view['version']}",
                    **playing(self.view, any_legal(self.view, self.chance)),
                }
                self.view = await self.client.ask("play", **self.pending)


async def interrupted(players, interruption):
    targets = [each.view["version"] + 10 for each in players]
    playing_all = asyncio.gather(*(each.play_until_cut_off() for each in players))
    await eventually(lambda: all(each.view["version"] > target for each, target in zip(players, targets, strict=True)))
    outcome = await interruption()
    await playing_all
    return outcome


async def table(server):
    clients = [await server.client() for _ in range(8)]
    return [Player(client, await client.game(deal)) for deal, client in enumerate(clients, start=1)]


async def test_a_kill_loses_no_acknowledged_move_and_doubles_none(start_server, database_url):
    server = await start_server(database_url)
    players = await table(server)
    for _ in range(2):
        await interrupted(players, server.kill)
        await server.start()
        for each in players:
            each.client, acknowledged = await server.client(each.client.token), each.view
            (step, *_) = (
                await each.client.ask("replay", game=acknowledged["game"], after=acknowledged["version"] - 1)
            )["steps"]
            assert step["view"].items() <= acknowledged.items()
            each.view = await each.client.ask("play", **each.pending)
            assert each.view["version"] == acknowledged["version"] + 1
    check = await interrupted(players, lambda: check_then_kill(server))
    assert (check.returncode, check.stderr) == (0, "")


async def check_then_kill(server):
    check = await klondike("check", "--database", server.database)
    await server.kill()
    return check


@pytest.mark.parametrize("by", [signal.SIGTERM, signal.SIGINT])
async def test_a_stop_answers_all_that_it_commits_and_says_come_back(server, by):
    players = await table(server)
    assert await interrupted(players, lambda: server.stop(by)) == 0
    assert [await each.client.closed() for each in players] == [1012] * 8
    await server.start()
    for each in players:
        saved = await (await server.client(each.client.token)).ask("open_game", game=each.view["game"])
        assert saved["version"] == each.view["version"]


async def recovers(server, client, view, mend):
    assert (await fetch(server.port, "/healthz")).status == 503
    await mend()
    await eventually(lambda: is_healthy(server.port))
    assert (await client.ask("play", id="resent", **playing(view, "draw")))["version"] == view["version"] + 1
    assert await server.faults() == []


@pytest.fixture(autouse=True)
def short_memory(monkeypatch):
    monkeypatch.setattr(store, "RECENT_FAILURE", 1.5)


async def test_a_locked_database(start_local, caplog):
    server = await start_local(patience=1)
    view = await (ann := await server.client()).game(1)
    with closing(sqlite3.connect(server.store.database.name, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        await ann.refused("unavailable", "play", id="resent", **playing(view, "draw"))

        async def unlock():
            other.execute("ROLLBACK")

        await recovers(server, ann, view, unlock)
    assert "database is locked" in caplog.text


async def test_a_locked_log_on_postgres(start_local, postgres_url):
    server = await start_local(postgres_url, patience=1)
    view, other = await (ann := await server.client()).game(1), await asyncpg.connect(postgres_url)
    await other.execute("BEGIN; LOCK TABLE events IN SHARE MODE")
    assert not await server.store.is_healthy()
    await ann.refused("unavailable", "play", id="resent", **playing(view, "draw"))
    await recovers(server, ann, view, other.close)


async def test_a_full_database(local, monkeypatch):
    view = await (ann := await local.client()).game(1)
    most_pages = 1

    def limit(connection, *_):
        connection.execute(f"PRAGMA max_page_count = {most_pages}")

    event.listen(local.store.database._engine, "checkout", limit)
    monkeypatch.setattr(store, "RECENT_FAILURE", 60)
    while (reply := await ann.answer("play", **playing(view, "draw")))["type"] == "game":
        view = reply
    assert reply["code"] == "unavailable"

    async def make_room():
        nonlocal most_pages
        most_pages = 1_000_000
        monkeypatch.setattr(store, "RECENT_FAILURE", 0)

    await recovers(local, ann, view, make_room)


@pytest.mark.parametrize(("ruined", "is_probed"), [("tokens", True), ("sqlite_autoindex_tokens_1", False)])
async def test_a_corrupt_file_is_unhealthy(start_local, sqlite_url, tmp_path, caplog, monkeypatch, ruined, is_probed):
    monkeypatch.setattr(store, "RECENT_FAILURE", 60)
    await released.restore(sqlite_url)
    await (await store.Store.open(database_at(sqlite_url))).close()
    ruin(tmp_path / "klondike.db", ruined)
    server = await start_local()
    assert await server.store.is_healthy() != is_probed
    await (await server.client(hello=False)).refused("unavailable", "hello")
    assert (await fetch(server.port, "/healthz")).status == 503
    assert caplog.text.count("is corrupt") == 1


async def test_a_database_that_is_down(start_local):
    async with Cluster() as cluster:
        server = await start_local(await cluster.new_database())
        view = await (ann := await server.client()).game(1)
        await cluster.stop()
        await ann.refused("unavailable", "play", id="resent", **playing(view, "draw"))
        await (await server.client(hello=False)).refused("unavailable", "hello", token=ann.token)
        await recovers(server, ann, view, cluster.start)
