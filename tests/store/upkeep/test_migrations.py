"""Saved data keeps opening. `format_1.json` has every event of format 1, and what was answered then: never edit it."""

import asyncio
import json
from datetime import date, timedelta
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, insert, select, text

from klondike.errors import BadRequest
from klondike.features.history.imports import import_game
from klondike.store.databases import database_at
from klondike.store.queries import players
from klondike.store.tables import schema
from klondike.store.upkeep import audit, migrate
from tests.store.upkeep import released
from tests.store.upkeep.released.corrections import corrected
from tests.support import nodes, tables

SAVED = json.loads(Path(__file__).with_name("format_1.json").read_text())
# What was answered wrongly then, by request. Nobody sent a card home in its race, so nobody won it.
CORRECTED = {"stats": {"races": {"run": 1, "won": 0}}}


def differences(now, then, path="reply"):
    """Later releases may add fields, so a field that only `now` has is no difference."""
    if isinstance(then, dict) and isinstance(now, dict):
        for name, value in then.items():
            yield from differences(now[name], value, f"{path}.{name}") if name in now else [f"{path}.{name} is gone"]
    elif isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        for index, value in enumerate(then):
            yield from differences(now[index], value, f"{path}[{index}]")
    elif now != then:
        yield f"{path} is {now!r}, not {then!r}"


async def changes(server, client, kind, fields, then):
    """How today's answer differs from an older release's, apart from what has changed on purpose."""
    now, then = await client.answer(kind, **fields), corrected(then)
    if kind == "stats" and any(each["played_for"] for each in await client.pages("list_games", "games")):
        # These were once counted among the solo games. Every result is still counted, in one place or the other.
        games = [sum(tally["games"] for tally in each["options"]) for each in (now, then)]
        assert games[0] + await server.store.read(contested_results, client.player) == games[1]
        del then["options"]
    return [*differences(now, then)]


def contested_results(connection, player):
    theirs = tables.results.c.player.in_(players.ids_of(connection, player))
    return connection.scalar(select(func.count()).where(theirs, tables.results.c.raced))


def as_first_written(connection):
    migrate.upgrade(connection, "0001")
    founding = {"id": 1, "secret": b"secret", "founded_at": 0, "probed_at": 0, "rebuild_due": False}
    connection.execute(insert(tables.instance), founding)
    for name, rows in SAVED["tables"].items():
        connection.execute(insert(schema.tables[name]), rows)


@pytest.mark.unmigrated
async def test_the_first_schema_and_event_format_open_whole(database_url, start_local):
    database = database_at(database_url, 30)
    await database.write(as_first_written)
    await database.close()
    server = await start_local(database_url)
    assert await server.faults() == []
    for token, request, reply in SAVED["answers"]:
        client = await server.client(token)
        expected = reply | CORRECTED.get(request["type"], {})
        assert await changes(server, client, request["type"], request["fields"], expected) == [], request


@pytest.mark.unmigrated
async def test_what_release_7164938_wrote_opens_whole_and_plays_on(database_url, start_local):
    saved = await released.restore(database_url)
    server = await start_local(database_url)
    server.ahead_ms += saved["written_at"] - server.now()
    assert await server.faults() == []
    await server.node.accounts.cleanup.sweep()
    clients = {token: await server.client(token) for token in {token for token, *_ in saved["answers"]}}
    for token, request, reply in saved["answers"]:
        if request["type"] == "daily":  # It was founded while the day before was still the date somewhere.
            reply["first_day"] = str(date.fromisoformat(reply["first_day"]) - timedelta(days=1))
        if request["type"] == "stats" and token == saved["tokens"]["ann"]:  # Her win was hidden by her second seat.
            reply["races"]["won"] = 1
        if (
            request["type"] == "list_games" and clients[token].player == saved["ann"]
        ):  # Both her seats showed one place.
            seats = [game["game"] for game in reply["games"] if game.pop("place")]
            now = await clients[token].pages("list_games", "games")
            assert sorted(game["place"] for game in now if game["game"] in seats) == [1, 3]
        for tally in reply["options"] if request["type"] == "stats" else []:  # Each win took under a second.
            tally |= {"program_wins": tally["wins"], "best_streak": 0, "best_ms": None, "median_ms": None}
        assert await changes(server, clients[token], request["type"], request["fields"], reply) == [], request

    ann, bob, cat = (clients[saved["tokens"][name]] for name in ("ann", "bob", "cat"))
    await (await server.client(hello=False)).refused("unauthorized", "hello", token=saved["tokens"]["deleted"])
    assert (await (await server.client()).sign_in("Ann", "correct horse")).player == saved["ann"]
    assert 52 in [each["high"]["foundation_cards"] for each in (await ann.ask("list_games"))["games"]]
    assert (await ann.ask("leaderboard", deal="80", board="best", sort="moves"))["total"] == 3
    await ann.play(await ann.ask("open_game", game=saved["games"]["secret"]), "undo", "draw", "resign")
    await cat.play(await cat.ask("open_game", game=saved["games"]["paused"]), "resume", "draw", "restart")
    assert len((await ann.ask("race_join", race=saved["races"]["lobby"]))["racers"]) == 2
    await bob.ask("race_open", race=saved["races"]["running"])
    for racer in (bob, cat):
        await racer.ask("race_leave", race=saved["races"]["running"])
    await bob.push("race", lambda each: each["race"] == saved["races"]["running"] and each["state"] == "over")
    await ann.ask("delete_me", password="correct horse")
    assert await server.faults() == []


@pytest.fixture
async def release_412da3b(database_url, start_local, monkeypatch):
    """A server on that release's database, the notes on it, and a client for each player by name."""
    saved = await released.restore(database_url, "412da3b")
    # The clock is stopped before the node starts, or the node would time out all that is under way.
    monkeypatch.setattr(nodes, "wall_clock", lambda: saved["written_at"])
    server = await start_local(database_url)
    return server, saved, {name: await server.client(token) for name, token in saved["tokens"].items()}


@pytest.mark.unmigrated
@pytest.mark.parametrize("rebuilt", [False, True], ids=["as stored", "rebuilt"])
async def test_what_release_412da3b_answered_still_holds(release_412da3b, rebuilt):
    server, saved, clients = release_412da3b
    if rebuilt:
        assert (await server.store.write(audit.rebuild)).faults == []
    assert await server.faults() == []
    changed = {
        label: await changes(server, clients[then["player"]], then["type"], then["fields"], then["reply"])
        for label, then in saved["answers"].items()
    }
    assert {label: found for label, found in changed.items() if found} == {}


@pytest.mark.unmigrated
async def test_play_goes_on_from_what_release_412da3b_wrote(release_412da3b):
    server, saved, clients = release_412da3b
    ann, bob, cat, dan, fay = (clients[name] for name in ("ann", "bob", "cat", "dan", "fay"))
    ids, passwords = saved["players"], saved["passwords"]

    duel = await ann.ask("duel")
    assert duel["duel"] == saved["duels"]["running"]
    await ann.play(await ann.ask("open_game", game=duel["game"]), "draw", "resign")
    duel = await ann.ask("duel_open", duel=duel["duel"])
    assert (duel["outcome"], duel["own"]["foundation_cards"]) == ("lost", 1)
    assert duel["rating"]["after"] < duel["rating"]["before"]

    tournament = saved["tournaments"]["running"]
    view = await bob.ask("tournament_play", tournament=tournament, round=2)
    assert view["game"] == saved["games"]["round_under_way"]
    await bob.play(view, "draw", "resign")
    assert (await ann.ask("tournament_close", tournament=tournament))["state"] == "over"
    assert (await bob.ask("tournament_table", tournament=tournament))["own"]["foundation_cards"] == 3

    race = saved["races"]["running"]
    for racer in (cat, fay):
        seat = await racer.ask("race_join", race=race)
        await racer.play(await racer.ask("open_game", game=seat["game"]), "draw", "resign")
    over = await cat.push("race", lambda each: each["race"] == race and each["state"] == "over")
    assert {each["player"]["id"]: each["place"] for each in over["racers"]} == {cat.player: 1, fay.player: 2}

    for name in ("ann", "hal"):
        assert (await (await server.client()).sign_in(name, passwords[name])).player == ids[name]
    await dan.ask("delete_me", password=passwords["dan"])
    await ann.refused("not_found", "profile", player=ids["dan"])
    for token in (saved["tokens"]["dan"], *saved["revoked_tokens"].values()):
        await (await server.client(hello=False)).refused("unauthorized", "hello", token=token)
    assert await server.faults() == []


@pytest.mark.unmigrated
async def test_a_log_that_release_412da3b_exported_imports(release_412da3b):
    server, saved, clients = release_412da3b
    log = (released.FOLDER / "412da3b" / "game.jsonl").read_bytes()
    game = await import_game(server.node.context, log, saved["players"]["ann"])
    then = saved["answers"]["ann: game_info won"]["reply"]
    figures = {name: then[name] for name in ("rules", "version", "moves", "score", "elapsed_ms", "foundation_cards")}
    info = await clients["ann"].ask("game_info", game=game.id)
    assert [*differences(info, figures | {"status": "won", "imported": True})] == []
    assert await server.faults() == []


@pytest.mark.unmigrated
async def test_the_migrations_make_the_schema_that_the_code_expects(store):
    assert await store.read(lambda each: compare_metadata(MigrationContext.configure(each), schema)) == []


@pytest.mark.unmigrated
async def test_nodes_can_start_at_once_on_an_empty_database(postgres_url, start_server):
    first, *others = await asyncio.gather(*(start_server(postgres_url) for _ in range(3)))
    ann = await first.client()
    assert [(await each.client(ann.token)).player for each in others] == [ann.player] * 2


async def test_a_newer_releases_database_is_refused(store, open_store):
    await store.write(lambda connection: connection.execute(text("UPDATE alembic_version SET version_num = '9999'")))
    with pytest.raises(BadRequest, match="newer release"):
        await open_store()
