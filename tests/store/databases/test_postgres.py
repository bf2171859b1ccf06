"""What only PostgreSQL does to a commit: plan it, let it wait, break its deadlock, and drop its connection."""

import asyncio
import json
import os
import signal

import asyncpg
import psutil
import pytest
from sqlalchemy import text

from klondike.game.state import Game
from klondike.runtime.ids import random_id
from klondike.store.databases import postgres_sessions
from klondike.store.databases.base import Conflict, Fault, Outage
from klondike.store.databases.bulk import deleting, inserting, statement
from klondike.store.queries import deals, players
from tests.support import tables
from tests.support.boards import dealt, played
from tests.support.servers import eventually


@pytest.fixture
def database_url(postgres_url):
    return postgres_url


@pytest.fixture
async def other(postgres_url):
    yield (connection := await asyncpg.connect(postgres_url))
    await connection.close()


@pytest.fixture
async def gate(postgres_url):
    yield (connection := await asyncpg.connect(postgres_url))
    await connection.close()


async def waiting(connection, at_least=1):
    return await connection.fetchval("SELECT count(*) FROM pg_locks WHERE NOT granted") >= at_least


def scans(plan):
    yield from [plan] * (plan["Node Type"] == "Seq Scan" or "Index Name" in plan)
    for child in plan.get("Plans", ()):
        yield from scans(child)


@pytest.fixture
def commits(store, monkeypatch):
    """Each commit that the log has made, with what it raised."""
    made, commit = [], store.database.commit

    async def noting(each):
        try:
            await commit(each)
        except Exception as error:
            made.append((each, error))
            raise
        made.append((each, None))

    monkeypatch.setattr(store.database, "commit", noting)
    return made


def indexes_used(connection, writes):
    used = set()
    for write in (write for write in writes if write.rows):
        sql = statement(*write.shape, "postgresql").compile(connection)
        values = sql.construct_params({"rows": json.dumps(write.rows)})
        explained = connection.exec_driver_sql(f"EXPLAIN (FORMAT JSON) {sql}", tuple(map(values.get, sql.positiontup)))
        plan = explained.scalar()[0]["Plan"]
        assert all("Index Cond" in scan for scan in scans(plan))
        used |= {scan["Index Name"] for scan in scans(plan)}
    return used


async def test_a_plan_made_for_tiny_tables_still_goes_by_key(store, other, commits):
    await store.log.append(game := dealt(id="one"), dealt(id="two"))
    await other.execute("ANALYZE")
    await store.log.append(played(game, "draw"))
    dealing, move = (commit for commit, _ in commits)
    assert await store.write(indexes_used, dealing) == {"players_pkey"}
    assert await store.write(indexes_used, move) == {"games_pkey"}
    rarer = [deals.keeping(deals.Deal("one", "secret", "")), deleting(tables.entries.c.history, ["ann/1"])]
    assert await store.write(indexes_used, rarer) == {"deals_pkey", "entries_pkey"}


async def test_a_commit_that_timed_out_does_not_land_later(store, other):
    store.database.statement_seconds = 3
    await store.log.append(game := dealt(id="one"))
    async with other.transaction():
        await other.execute("SELECT FROM games FOR UPDATE")
        with pytest.raises(Outage):
            await store.log.append(played(game, "draw"))
        assert not await waiting(other)
    await store.log.append(played(game, "pause"))


async def test_a_deadlock_is_tried_again_and_fails_no_move(store, other, gate, commits):
    games = [dealt(id=name) for name in ("one", "two", "three")]
    await store.log.append(*games)
    lock = "SELECT FROM games WHERE id = '{}' FOR UPDATE".format
    await gate.execute(f"BEGIN; {lock('two')}")
    await other.execute(f"SET deadlock_timeout = '1h'; BEGIN; {lock('three')}")
    moves = asyncio.gather(*(store.log.append(played(game, "draw")) for game in games))
    await eventually(lambda: waiting(gate))
    rival = asyncio.create_task(other.execute(f"{lock('one')}; COMMIT"))
    await eventually(lambda: waiting(gate, at_least=2))
    await gate.execute("COMMIT")  # The commit goes on to the rival's row, and is the one to notice.
    await asyncio.gather(moves, rival)
    assert [(await store[Game].fresh(game.id)).moves for game in games] == [1, 1, 1]
    assert [repr(error) for _, error in commits if error] == ["Conflict('deadlock detected')"]


async def test_a_deadlock_in_a_write_is_a_conflict(store, other, gate):
    lock = "SELECT pg_advisory_xact_lock({})".format
    await gate.execute(f"BEGIN; {lock(2)}")
    await other.execute(f"SET deadlock_timeout = '1h'; BEGIN; {lock(3)}")
    steps = [text(each) for each in ("SET LOCAL deadlock_timeout = '10ms'", lock(1), lock(2), lock(3))]
    write = asyncio.create_task(store.write(lambda connection: [*map(connection.execute, steps)]))
    await eventually(lambda: waiting(gate))
    rival = asyncio.create_task(other.execute(f"{lock(1)}; COMMIT"))
    await eventually(lambda: waiting(gate, at_least=2))
    await gate.execute("COMMIT")
    with pytest.raises(Conflict, match="deadlock"):
        await write
    await rival


@pytest.mark.parametrize(("player", "cause"), [("nobody", "foreign key"), (None, "not-null"), ("a\0", "SQLSTATE 22")])
async def test_a_commit_that_is_at_fault_fails_alone(store, player, cause):
    careless = store.log.append(dealt(id="one"), also=[inserting(tables.tokens, [{"hash": "h", "player": player}])])
    fault, bystander = await asyncio.gather(careless, store.log.append(dealt(id="two")), return_exceptions=True)
    assert (type(fault), bystander) == (Fault, None)
    assert cause in str(fault)


async def use_each_kind_of_connection(store):
    await store.log.append(dealt(id=random_id()))
    await store.write(players.change, "ann", seen_at=1)
    assert (await store.read(players.by_id, "ann")).name == "Ann"


async def backends(other):
    ours = "SELECT pid FROM pg_stat_activity WHERE application_name = 'klondike' AND datname = current_database()"
    return {row["pid"] for row in await other.fetch(ours)}


async def test_connections_that_were_closed_while_idle_are_replaced_unseen(store, other):
    await use_each_kind_of_connection(store)
    pids = await backends(other)
    assert len(pids) >= 2  # A reader and a writer.
    for pid in pids:
        await other.execute("SELECT pg_terminate_backend($1)", pid)

    async def are_gone():  # A backend leaves the list a moment before its socket closes.
        return not any(map(psutil.pid_exists, pids)) and not await backends(other)

    await eventually(are_gone)
    await use_each_kind_of_connection(store)


async def test_connections_that_fell_silent_while_idle_are_replaced_unseen(store, other, monkeypatch):
    await use_each_kind_of_connection(store)
    monkeypatch.setattr(postgres_sessions, "IDLE_SECONDS", 0)
    monkeypatch.setattr(postgres_sessions, "PING_SECONDS", 0.2)
    pids = await backends(other)
    try:
        for pid in pids:
            os.kill(pid, signal.SIGSTOP)
        await asyncio.wait_for(use_each_kind_of_connection(store), 20)
    finally:
        for pid in pids:
            os.kill(pid, signal.SIGCONT)


@pytest.mark.parametrize("kind", ["read", "write"])
async def test_those_who_wait_for_a_connection_are_served_before_anyone_comes_again(store, kind):
    served = []

    def noting(connection, turn):
        served.append(turn)
        connection.execute(text("SELECT 1"))

    async def twice():
        for turn in (1, 2):
            await getattr(store.database, kind)(noting, turn)

    await asyncio.gather(*(twice() for _ in range(40)))
    served.clear()  # The pool's connections are open by now.
    await asyncio.gather(*(twice() for _ in range(40)))
    assert served[:34] == [1] * 34  # The last six may be overtaken between the pool and their query.
