import asyncio
import gc
import weakref
from collections import UserList
from contextlib import suppress

import pytest
from msgspec.structs import replace
from sqlalchemy import text

from klondike.errors import Damaged, Unavailable
from klondike.game import deal_history
from klondike.game.events import Heat, Paused, Result
from klondike.game.records import Record
from klondike.game.state import Game, evolve
from klondike.rules.options import Rules
from klondike.store import cache, log
from klondike.store.databases.base import Conflict, Outage
from klondike.store.queries import accounts, deals, erasure, games, players
from klondike.store.upkeep import audit
from tests.support.boards import dealt, played, shown
from tests.support.servers import eventually


async def run(store, statement):
    await store.write(lambda connection: connection.execute(text(statement)))


async def saved(store, game_id, *actions):
    """As an imported game, which needs no deal history."""
    versions = [evolve(game_id, None, Record(1, 0, replace(dealt().dealt, imported=True)))]
    for each in actions:
        versions.append(played(versions[-1], each))
    await store.log.append(*versions)
    return versions[-1]


def finished(version, cards):
    return Record(version, 0, deal_history.Finished("old0", version, Rules(), Result(cards, 0, 1, 0, 0, 0)))


async def test_what_is_appended_opens_elsewhere(store, open_store):
    game = await saved(store, "one", "AH f", *["draw"] * 150, "undo")
    assert shown(await (await open_store())[Game].get("one")) == shown(game)
    assert await store[Game].get("another") is None


async def test_appends_that_wait_together_share_a_commit(store):
    store.log.on_batch = (sizes := []).append
    await asyncio.gather(*(store.log.append(dealt(id=f"game{n}")) for n in range(100)))
    assert sizes == [100]


async def test_unlike_changes_share_a_commit_and_land_in_order(store):
    games_before = [await saved(store, f"old{n}", "AH f") for n in range(2)]
    entered = deal_history.evolve("ann/1", None, finished(1, cards=1))
    await store.log.append(entered)
    store.log.on_batch = (sizes := []).append
    secrets = [deals.Deal(f"secret{n}", "secret", "cards") for n in range(3)]
    await asyncio.gather(
        *(store.log.append(dealt(id=deal.id), also=[deals.adding(deal)]) for deal in secrets),
        store.log.append(played(games_before[0], "draw")),
        store.log.append(played(games_before[1], "resign")),
        store.log.append(deal_history.evolve("ann/1", entered, finished(2, cards=2))),  # It replaces a row.
    )
    assert sizes == [6]
    assert [await store.read(deals.find, deal.id) for deal in secrets] == secrets
    assert await store.read(audit.check) == audit.Report(streams=6, events=11)


async def test_a_very_long_change_lands_whole(store):
    await saved(store, "one", *["draw"] * log.LONG_BATCH)
    assert await store.read(audit.check) == audit.Report(streams=1, events=log.LONG_BATCH + 1)


async def test_any_text_in_a_request_id_is_stored_as_it_is(store, open_store):
    request = "'); DROP TABLE events; -- \\ \" $1 <rows> %s ? \n \U0001f0a1"
    game = await saved(store, "one")
    await store.log.append(evolve("one", game, Record(2, game.last.at, Paused(), request)))
    assert (await (await open_store())[Game].get("one")).last.request == request


async def test_a_conflict_with_another_node_fails_alone(store, open_store):
    before = [await saved(store, f"game{n}") for n in range(9)]
    await (await open_store()).log.append(played(before[4], "pause"))
    outcomes = await asyncio.gather(
        *(store.log.append(played(game, "draw")) for game in before), return_exceptions=True
    )
    assert [isinstance(outcome, Conflict) for outcome in outcomes] == [n == 4 for n in range(9)]
    assert [(await store[Game].fresh(game.id)).moves for game in before] == [n != 4 for n in range(9)]


async def test_a_refused_change_is_not_kept_in_memory(store):
    await saved(store, "taken")
    kept = weakref.ref(also := UserList())
    with suppress(Conflict):
        await store.log.append(dealt(id="taken"), also=also)
    del also

    def is_freed():
        gc.collect()
        return kept() is None

    await eventually(is_freed, seconds=5)


async def test_a_change_to_several_streams_lands_whole_or_not_at_all(store):
    await saved(store, "taken")
    with pytest.raises(Conflict):
        await store.log.append(dealt(id="free"), dealt(id="taken"))
    assert await store[Game].fresh("free") is None


async def test_two_loads_of_a_cold_game_keep_one_copy(store, open_store):
    await saved(store, "one", "draw")
    other = await open_store()
    first, second = await asyncio.gather(other[Game].get("one"), other[Game].get("one"))
    assert first is second


async def test_a_commit_whose_answer_is_lost_is_found_by_reading_again(store, monkeypatch):
    game, commit = await saved(store, "one"), store.database.commit

    async def lose_the_answer(*arguments):
        await commit(*arguments)
        raise Outage("the connection broke")

    monkeypatch.setattr(store.database, "commit", lose_the_answer)
    with pytest.raises(Unavailable):
        await store.log.append(played(game, "draw"))
    assert (await store[Game].fresh("one")).version == 2


async def test_queued_writes_are_bounded(store, monkeypatch):
    monkeypatch.setattr(log, "MAX_WAITING", 3)
    outcomes = await asyncio.gather(*(store.log.append(dealt(id=f"game{n}")) for n in range(5)), return_exceptions=True)
    assert [isinstance(outcome, Unavailable) for outcome in outcomes] == [False] * 3 + [True] * 2


async def test_the_cache_is_bounded_and_drains(store, open_store, monkeypatch):
    monkeypatch.setattr(cache, "KEPT_EVENTS", 100)
    store = await open_store()
    for n in range(40):
        await saved(store, f"game{n}")
    kept = store[Game].kept
    assert 0 < len(kept) <= 10
    kept.expire(kept.timer() + cache.KEPT_SECONDS)
    assert len(kept) == 0


@pytest.mark.parametrize("raced", [False, True])
async def test_a_node_cannot_add_to_what_was_deleted_elsewhere(store, raced):
    game, shown_it = (
        await saved(store, "one", "draw"),
        deal_history.evolve("ann/1", None, Record(1, 0, deal_history.Shown("hint"))),
    )
    await store.log.append(shown_it, *[dealt(id="raced", heat=Heat("race", 1))] * raced)
    await store.write(accounts.close, await store.read(players.by_id, "ann"), 0)
    while await store.write(erasure.erase_some, "ann") is not None:
        pass
    began = deal_history.evolve("ann/1", shown_it, Record(2, 0, deal_history.Began("raced", 1)))
    for late in (played(game, "draw"), began, dealt(id="new")):
        with pytest.raises(Conflict):
            await store.log.append(late)
    assert [await store[Game].fresh(game_id) for game_id in ("one", "new")] == [None, None]


@pytest.mark.parametrize(
    "tampering",
    [
        "UPDATE games SET score = 999",
        "DELETE FROM games",
        "DELETE FROM results",
        "UPDATE results SET game = 'ghost'",
    ],
)
async def test_check_finds_a_wrong_table_and_rebuild_mends_it(store, tampering, monkeypatch):
    monkeypatch.setattr(audit, "PAGE", 2)
    await saved(store, "one", "AH f", "draw", "resign")
    rows = await store.read(games.by_ids, ["one"]), await store.read(games.results_of, "one")
    await run(store, tampering)
    assert "game/one" in (await store.read(audit.check)).faults[0]
    await store.write(audit.rebuild)
    assert await store.read(audit.check) == audit.Report(streams=1, events=4)
    assert (await store.read(games.by_ids, ["one"]), await store.read(games.results_of, "one")) == rows


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM events",
        "UPDATE events SET body = '{\"type\"'",
        'UPDATE events SET body = \'{"type":"redone"}\'',
        "UPDATE events SET body = replace(body, 'AH', 'KS')",
        "UPDATE events SET format = 99",
    ],
)
async def test_a_damaged_log_is_reported_and_harms_no_other(store, open_store, damage):
    for game_id in ("broken", "whole"):
        await saved(store, game_id, "AH f", "draw")
    await run(store, f"{damage} WHERE stream = 'game/broken' AND version = 2")
    other = await open_store()
    with pytest.raises(Damaged):
        await other[Game].get("broken")
    assert (await other[Game].get("whole")).version == 3
    for report in (await other.read(audit.check), await other.write(audit.rebuild)):
        assert [fault.partition(":")[0] for fault in report.faults] == ["The log of game/broken is damaged at event 2"]
    assert len(await other.read(games.by_ids, ["broken", "whole"])) == 2
