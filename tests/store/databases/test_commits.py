"""A commit is its writes in order, all or none, on both databases."""

import asyncio
import random

import pytest
from sqlalchemy import select

from klondike.store.databases.base import Conflict, Fault
from klondike.store.databases.bulk import deleting, inserting, merged, updating
from klondike.store.queries import deals
from klondike.store.queries.players import locking_live
from klondike.store.tables import players, tokens
from tests.support.boards import dealt


def adding(player, seen_at=0):
    return inserting(players, [{"id": player, "name": player, "seen_at": seen_at}])


def seeing(player, seen_at):
    return updating(players, [{"id": player, "seen_at": seen_at}])


def removing(player):
    return deleting(players.c.id, [player])


def signing_in(player):
    return inserting(tokens, [{"hash": player, "player": player}])


def seen(connection):
    return dict(connection.execute(select(*players.c["id", "seen_at"])).all())


@pytest.mark.parametrize(
    ("writes", "after"),
    [
        pytest.param([seeing("ann", 1), seeing("ann", 2)], {"ann": 2}, id="a row written twice"),
        pytest.param([removing("ann"), adding("ann", 3)], {"ann": 3}, id="deleted and inserted again"),
        pytest.param([adding("bo"), removing("bo"), adding("bo", 4)], {"ann": 0, "bo": 4}, id="one shape twice"),
        pytest.param([adding("bo"), locking_live(["bo"]), seeing("bo", 5)], {"ann": 0, "bo": 5}, id="reading a write"),
    ],
)
async def test_each_write_sees_those_before_it(store, writes, after):
    await store.database.commit(list(merged([writes])))
    assert await store.read(seen) == after


@pytest.mark.parametrize("loser", [locking_live(["ann"]), seeing("ann", 1), adding("bo")])
async def test_a_lost_race_undoes_the_writes_before_it(store, loser):
    with pytest.raises(Conflict):
        await store.database.commit([adding("bo"), removing("ann"), loser])
    assert await store.read(seen) == {"ann": 0}


@pytest.mark.parametrize(
    "writes",
    [
        pytest.param([signing_in("bo"), adding("bo")], id="a row before its parent"),
        pytest.param([removing("ann"), adding("ann")], id="a parent gone for a moment"),
        pytest.param([signing_in("bo"), deleting(tokens.c.hash, ["bo"])], id="an orphan for a moment"),
        pytest.param([signing_in("bo"), locking_live(["bo"])], id="an orphan before a lost race"),
    ],
)
async def test_a_foreign_key_holds_after_each_write(store, writes):
    await store.database.commit([signing_in("ann")])
    with pytest.raises(Fault):
        await store.database.commit(writes)


def test_merging_keeps_the_order_of_each_change_and_never_joins_two_of_its_writes():
    chance = random.Random(1)
    for _ in range(200):
        changes = {
            name: [chance.choice([adding, seeing])(name, step) for step in range(chance.randrange(5))] for name in "abc"
        }
        writes = list(merged(changes.values()))
        for name, asked in changes.items():
            own = [(write.build, [row for row in write.rows if row["id"] == name]) for write in writes]
            assert [(act, rows) for act, rows in own if rows] == [(write.build, write.rows) for write in asked]
        assert sum(write.least for write in writes) == sum(write.least for each in changes.values() for write in each)


def test_a_crowd_of_like_changes_needs_no_more_statements_than_one():
    assert len(list(merged([adding(name), seeing(name, 1)] for name in "abcdef"))) == 2


async def test_what_is_held_twice_in_a_batch_is_no_conflict(store):
    await store.write(deals.add, deal := deals.Deal("secret", "secret", "cards"))
    store.log.on_batch = (sizes := []).append
    holds = [locking_live(["ann"]), deals.keeping(deal)]
    await asyncio.gather(*(store.log.append(dealt(id=name), also=holds) for name in ("one", "two")))
    assert sizes == [2]


async def test_two_changes_that_update_one_row_both_land_in_turn(store):
    await asyncio.gather(*(store.log.append(dealt(id=f"game{n}"), also=[seeing("ann", n)]) for n in (1, 2)))
    assert await store.read(seen) == {"ann": 2}
