"""Only a lost race is worth trying again. Whatever else a database refuses is a bug, and must show."""

import traceback

import pytest
from sqlalchemy import insert

from klondike.store.databases.base import Conflict, Fault
from klondike.store.queries import players
from tests.support import tables

SECRET = "hash-of-a-token"


async def test_a_taken_key_is_a_conflict(store):
    await store.write(players.add_token, "ann", SECRET)
    with pytest.raises(Conflict):
        await store.write(players.add_token, "ann", SECRET)


@pytest.mark.parametrize(("player", "cause"), [("nobody", "(?i)foreign key"), (None, "(?i)not.null")])
async def test_a_broken_constraint_is_a_fault_that_shows_the_query_and_no_parameter(store, player, cause):
    def careless(connection):
        connection.execute(insert(tables.tokens), {"hash": SECRET, "player": player})

    with pytest.raises(Fault, match=cause) as fault:
        await store.write(careless)
    logged = "".join(traceback.format_exception(fault.value))
    assert "in careless" in logged
    assert SECRET not in logged
